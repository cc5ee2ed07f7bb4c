// The shapes in server/cosweep/protocol.py and live/report.py, as far as the pages use them.

export type Role = "host" | "player" | "watcher";
export type Status = "ongoing" | "won" | "lost";
export type Ending = "won" | "lost" | "abandoned";
export type Difficulty = "beginner" | "intermediate" | "expert";
export type Run = [start: number, symbols: string];
export type Owner = [index: number, player: number];
export type Place = [row: number, col: number];

export interface ShownSettings {
  difficulty: Difficulty | null;
  rows: number;
  cols: number;
  mines: number;
  first_click: "opening" | "safe" | "any";
  lives: number;
  flags: boolean;
  no_guess: boolean;
  hints: boolean;
  public: boolean;
  custom: boolean;
}

export type Settings = Partial<Omit<ShownSettings, "custom"> & { layout: string }>;

export interface Player {
  id: number;
  name: string;
  host: boolean;
  bot: boolean;
}

export interface Tally {
  player: number;
  cells: number;
  flags: number;
  mines: number;
}

export interface Result {
  tallies: Tally[];
  hints: number;
  bots: boolean;
}

export interface Problem {
  code: string;
  message: string;
}

/** What a snapshot says besides its cells. A diff may replace any of it. */
export interface GameState {
  seq: number;
  round: number;
  deal: string;
  status: Status;
  lives: number;
  mines_left: number;
  safe_left: number;
  started_at: number | null;
  ended_at: number | null;
  settings: ShownSettings;
  players: Player[];
  locked: boolean;
  halted: boolean;
  result: Result | null;
}

export interface Snapshot extends GameState {
  type: "snapshot";
  board: string;
  owners: Owner[];
}

export interface Diff extends Partial<GameState> {
  type: "diff";
  from: number;
  seq: number;
  cells: Run[];
  new_owners?: Owner[];
  by?: number[];
}

export interface Welcome {
  type: "welcome";
  role: Role;
  player: number | null;
  token: string | null;
  play_key: string | null;
  now: number;
}

export interface Presence {
  type: "presence";
  online: number[];
  watchers: number;
  cursors: [player: number, row: number, col: number][];
  pings: [player: number, row: number, col: number, at: number][];
  preparing: boolean;
}

export interface Advice {
  type: "advice";
  deal: string;
  kind: "safe" | "mine" | "guess" | "none";
  row: number | null;
  col: number | null;
  because: Place[];
  reason: string;
}

export type ServerMessage = { ack?: number } & (
  | Welcome
  | Snapshot
  | Diff
  | Presence
  | Advice
  | ({ type: "error"; id: number | null } & Problem)
  | { type: "invite"; play_key: string | null }
  | { type: "time"; now: number }
  | { type: "ack" }
);

export type Command =
  | { type: "reveal"; deal: string; row: number; col: number }
  | { type: "flag"; deal: string; row: number; col: number; on: boolean }
  | { type: "chord"; deal: string; row: number; col: number; marks: number[] }
  | { type: "hint"; deal: string; row: number; col: number }
  | { type: "new_round"; deal: string; settings?: Settings; same_board?: boolean }
  | { type: "rename"; name: string }
  | { type: "lock"; on: boolean }
  | { type: "remove"; player: number }
  | { type: "new_invite" | "add_bot" };

export type Signal =
  | { type: "cursor"; row: number | null; col: number | null }
  | { type: "ping"; row: number; col: number }
  | { type: "clock" };

export interface Listing {
  id: string;
  settings: ShownSettings;
  round: number;
  status: Status;
  progress: number;
  players: number;
  watchers: number;
}

export interface BoardFile {
  layout: string;
  rows: number;
  cols: number;
  mines: number;
  title: string | null;
}

export interface Summary {
  round: number;
  status: Ending;
  rows: number;
  cols: number;
  mines: number;
  started_at: number | null;
  ended_at: number | null;
}

export interface Move {
  type: "reveal" | "flag" | "chord";
  player: number;
  row: number;
  col: number;
  at: number;
  cells: Run[];
  opened: number;
  on?: boolean;
}

export interface Hit {
  move: number;
  player: number;
  row: number;
  col: number;
  verdict: "forced" | "risk" | "provable" | "wrong_flag" | "unknown";
  risk: number | null;
  best_risk: number | null;
  exact: boolean;
  safe_cell: Place | null;
  because: Place[];
  wrong_flags: [player: number, row: number, col: number][];
}

export interface Report {
  moves: Move[];
  round: number;
  status: Ending;
  settings: ShownSettings;
  started_at: number | null;
  ended_at: number | null;
  layout: string | null;
  bbbv: number | null;
  bbbv_solved: number;
  players: Player[];
  result: Result;
  hits: Hit[];
}
