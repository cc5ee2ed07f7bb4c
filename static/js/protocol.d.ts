// Written by scripts/protocol_types.py from server/cosweep/protocol/. Do not edit.

export type Ack = {
  type: "ack";
  ack?: number;
};

export type Acking = {
  ack?: number;
};

export type AddBot = {
  type: "add_bot";
  id?: number;
};

export type Admit = {
  type: "admit";
  id?: number;
  knock: string;
};

export type Admitted = {
  type: "admitted";
  ack?: number;
  key: string;
};

export type Advice = {
  type: "advice";
  ack?: number;
  id: number;
  deal: string;
  kind: "guess" | "mine" | "none" | "safe";
  row: number | null;
  col: number | null;
  risk: number | null;
  because: [number, number][];
  reason: string;
  key: string | null;
  args: { [key in string]?: unknown } | null;
};

export type Audience = "advise" | "play" | "watch";

export type Award = {
  kind: "bomb_squad" | "flag_bearer" | "lucky_spade" | "steady_hands";
  player: number;
  count: number;
};

export type AwardKind = "bomb_squad" | "flag_bearer" | "lucky_spade" | "steady_hands";

export type BoardFile = {
  layout: string;
  rows: number;
  cols: number;
  mines: number;
  title: string | null;
  warnings: string[];
  wordings: Wording[];
};

export type Chat = {
  type: "chat";
  ack?: number;
  lines: ChatLine[];
  all: boolean;
  erased?: number[];
};

export type ChatLine = {
  id: number;
  player: number;
  name: string;
  text: string;
  at: number;
  team_only: boolean;
};

export type Chord = {
  type: "chord";
  id?: number;
  row: number;
  col: number;
  deal?: string | null;
  marks?: number[] | null;
};

export type Clock = {
  type: "clock";
};

export type Command =
  | Reveal
  | Flag
  | Chord
  | NewRound
  | Hint
  | Rename
  | Lock
  | Remove
  | NewInvite
  | AddBot
  | Say
  | Start
  | Finish
  | Team
  | Configure
  | Publish
  | Admit
  | Decline;

export type CommandId = number;

export type Configure = {
  type: "configure";
  id?: number;
  settings: { [key in string]?: unknown };
};

export type Created = {
  id: string;
  host_key: string;
  play_key: string;
  host_url: string;
  play_url: string;
  watch_url: string;
};

export type CrowdMove = {
  ballot: number;
  row: number;
  col: number;
  kind: "dig" | "flag";
  count: number;
  voters: number;
};

export type Cursor = {
  type: "cursor";
  row: number | null;
  col: number | null;
};

export type Daily = {
  type: "daily";
  ack?: number;
  wins: DailyWin[];
};

export type DailyResult = {
  rank: number;
  names: string[];
  mines: number;
  milliseconds: number;
};

export type DailyTable = {
  date: string;
  results: DailyResult[];
};

export type DailyWin = {
  round: number;
  date: string;
  difficulty: "beginner" | "expert" | "intermediate";
  crew: "solo" | "team";
  mines: number;
  milliseconds: number;
  players: number[];
  names: string[];
  place: number | null;
  published: boolean;
  practice: boolean;
  obstacle: Obstacle | null;
};

export type DailyWins = {
  wins: DailyWin[];
};

export type Decline = {
  type: "decline";
  id?: number;
  knock: string;
};

export type Declined = {
  type: "declined";
  ack?: number;
};

export type Deserted = {
  type: "deserted";
  ack?: number;
  deal: string;
  on: boolean;
};

export type Diff = {
  type: "diff";
  ack?: number;
  from: number;
  seq: number;
  cells: [number, string][];
  new_owners?: [number, number][];
  by?: number[];
  deal?: string;
  status?: "lost" | "ongoing" | "won";
  lives?: number;
  mines_left?: number;
  safe_left?: number;
  started_at?: number | null;
  ended_at?: number | null;
  players?: Player[];
  locked?: boolean;
  result?: Result | null;
  stunned?: [number, number][];
  new_points?: [number, number][];
  standings?: Standing[];
  standings_rounds?: number;
  race?: Race | null;
};

export type Difficulty = "beginner" | "expert" | "intermediate";

export type Emoji = "cheer" | "heart" | "laugh" | "oops" | "think" | "wow";

export type Ending = "abandoned" | "lost" | "won";

export type Error = {
  type: "error";
  ack?: number;
  id: number | null;
  code: string;
  message: string;
  key?: string;
  args?: { [key in string]?: unknown };
  field?: string;
};

export type Failure = {
  error: Problem;
};

export type Find = {
  type: "find";
  id?: number;
  around?: number;
};

export type Finish = {
  type: "finish";
  id?: number;
  deal: string;
};

export type FirstClick = "any" | "opening" | "safe";

export type FixedMines = {
  layout: boolean;
  first_click: "any" | "opening" | "safe";
  no_guess: boolean;
  logic?: "easy" | "hard" | "medium" | null;
};

export type Flag = {
  type: "flag";
  id?: number;
  row: number;
  col: number;
  on: boolean;
  deal?: string | null;
};

export type Glimpse = {
  row: number;
  col: number;
  rows: number;
  cols: number;
  board: string;
};

export type Hello = {
  type: "hello";
  v: number;
  key?: string | null;
  name?: string | null;
  token?: string | null;
  bot?: boolean;
  team?: number | null;
  recap?: boolean;
  extra?: boolean;
  sit?: boolean;
};

export type Hint = {
  type: "hint";
  id?: number;
  deal?: string | null;
  row?: number | null;
  col?: number | null;
  simplest?: boolean;
};

export type Hit = {
  move: number;
  player: number;
  row: number;
  col: number;
  verdict: "forced" | "provable" | "risk" | "unknown" | "wrong_flag";
  risk: number | null;
  best_risk: number | null;
  exact: boolean;
  safe_cell: [number, number] | null;
  because: [number, number][];
  wrong_flags: [number, number, number][];
  counts_mines: boolean;
};

export type Idle = {
  type: "idle";
  reason: "busy" | "countdown" | "first_click" | "guess" | "over" | "sidelined" | "stunned" | null;
};

export type IdleReason = "busy" | "countdown" | "first_click" | "guess" | "over" | "sidelined" | "stunned";

export type Invite = {
  type: "invite";
  ack?: number;
  play_key: string | null;
};

export type Knock = {
  type: "knock";
  name?: string;
  on?: boolean;
};

export type Knocks = {
  type: "knocks";
  ack?: number;
  waiting: WaitingKnock[];
};

export type Leader = {
  player: number;
  name: string;
  points: number;
};

export type Listing = {
  id: string;
  settings: ShownSettings;
  round: number;
  status: "lost" | "ongoing" | "won";
  progress: number;
  players: number;
  watchers: number;
  updated_at: number;
  open: boolean;
  host_online: boolean;
};

export type Lobby = {
  games: Listing[];
  next: string | null;
};

export type Lock = {
  type: "lock";
  id?: number;
  on: boolean;
};

export type Logic = "easy" | "hard" | "medium";

export type Look = {
  type: "look";
  row: number;
  col: number;
  rows: number;
  cols: number;
};

export type Me = {
  type: "me";
  ack?: number;
  points: number;
  rank: number;
  stunned_until: number | null;
};

export type Move = {
  type: "chord" | "flag" | "reveal";
  player: number;
  row: number;
  col: number;
  at: number;
  cells: [number, string][];
  opened: number;
  on?: boolean | null;
  votes?: number | null;
};

export type Nearby = {
  type: "nearby";
  ack?: number;
  cursors: [number, string, number, number][];
  pings: [number, string, number, number, number][];
};

export type NewInvite = {
  type: "new_invite";
  id?: number;
};

export type NewRound = {
  type: "new_round";
  id?: number;
  deal: string;
  settings?: { [key in string]?: unknown } | null;
  same_board?: boolean;
  keep_layout?: boolean;
};

export type Obstacle = {
  text: string;
  key: string;
  args: { [key in string]?: unknown };
};

export type Odds = {
  probability: number[][];
  exact: boolean;
};

export type Overview = {
  type: "overview";
  ack?: number;
  deal: string;
  block: number;
  rows: number;
  cols: number;
  cleared: string;
  diggers: [number, number][];
};

export type Owner = [number, number];

export type Pace = {
  team: number | null;
  bbbv_solved: number;
  milliseconds: number;
};

export type PastRounds = {
  type: "rounds";
  ack?: number;
  rounds: RoundListing[];
};

export type Ping = {
  type: "ping";
  row: number;
  col: number;
};

export type Placing = {
  team: number;
  place: number;
  players: number[];
};

export type Player = {
  id: number;
  name: string;
  host: boolean;
  bot: boolean;
  crowd: boolean;
  added: boolean;
  open: boolean;
};

export type Presence = {
  type: "presence";
  ack?: number;
  online: number[];
  watchers: number;
  cursors: [number, number, number][];
  pings: [number, number, number, number][];
  preparing: boolean;
  idle: [number, string][];
};

export type Problem = {
  code: string;
  message: string;
  key?: string;
  args?: { [key in string]?: unknown };
  field?: string;
};

export type Publish = {
  type: "publish";
  id?: number;
  round: number;
};

export type Puzzle = {
  seed: number;
  logic: "easy" | "hard" | "medium";
  rows: string[];
  mines: number;
  safe: [number, number][];
  probability: number[][];
  proofs: PuzzleProof[];
};

export type PuzzleProof = {
  row: number;
  col: number;
  because: [number, number][];
  reason: string;
  key: string;
  args: { [key in string]?: unknown };
};

export type Queued = {
  type: "queued";
  ack?: number;
  place: number | null;
  reason: string | null;
  key?: string;
  args?: { [key in string]?: unknown };
};

export type Race = {
  team: number | null;
  boards: TeamProgress[];
  winners?: number[];
};

export type React = {
  type: "react";
  emoji: "cheer" | "heart" | "laugh" | "oops" | "think" | "wow";
};

export type Reactions = {
  type: "reactions";
  ack?: number;
  players: ([number, "cheer" | "heart" | "laugh" | "oops" | "think" | "wow"])[];
  watchers: { [key in "cheer" | "heart" | "laugh" | "oops" | "think" | "wow"]?: number };
};

export type Recap = {
  type: "recap";
  ack?: number;
  round: number;
  team: number | null;
  bbbv: number | null;
  bbbv_solved: number;
  hits: Hit[];
  players: Player[];
  pace?: Pace | null;
  winner_pace?: Pace | null;
};

export type Receipt = {
  type: "receipt";
  ack?: number;
  row: number;
  col: number;
  kind: "dig" | "flag";
  counted: boolean;
};

export type Record = {
  round: number;
  status: "abandoned" | "lost" | "won";
  settings: ShownSettings;
  started_at: number | null;
  ended_at: number | null;
  layout: string | null;
  bbbv: number | null;
  bbbv_solved: number;
  players: Player[];
  result: Result;
  hits: Hit[];
  opening: [number, string][];
  race: Race | null;
};

export type Remove = {
  type: "remove";
  id?: number;
  player: number;
  erase?: boolean;
};

export type Rename = {
  type: "rename";
  id?: number;
  name: string;
};

export type Result = {
  tallies: Tally[];
  hints: number;
  bots: boolean;
  awards?: Award[];
};

export type Reveal = {
  type: "reveal";
  id?: number;
  row: number;
  col: number;
  deal?: string | null;
};

export type Review = {
  moves: ReviewedMove[];
};

export type ReviewedMove = {
  move: number;
  player: number;
  grade: "blunder" | "first" | "forced" | "needless" | "sure" | "unknown";
  risk: number | null;
  best_risk: number | null;
  safe_cell: [number, number] | null;
  because: [number, number][];
  exact: boolean;
  counts_mines: boolean;
  cell: [number, number];
  left_out: number[];
};

export type Role = "host" | "player" | "watcher";

export type RoundListing = {
  round: number;
  status: "abandoned" | "lost" | "won";
  rows: number;
  cols: number;
  mines: number;
  started_at: number | null;
  ended_at: number | null;
  places?: Placing[];
  winners?: number[];
};

export type RoundStatus = "lost" | "ongoing" | "won";

export type Rounds = {
  rounds: RoundListing[];
};

export type Run = [number, string];

export type Say = {
  type: "say";
  id?: number;
  text: string;
};

export type Seat = {
  type: "seat";
  ack?: number;
  player: number;
  token: string;
  name: string;
};

export type ServerMessage =
  | Welcome
  | Snapshot
  | Diff
  | Ack
  | Error
  | Invite
  | Presence
  | Advice
  | Time
  | Chat
  | Reactions
  | Votes
  | Receipt
  | Knocks
  | Queued
  | Admitted
  | Declined
  | PastRounds
  | Recap
  | Deserted
  | Daily;

export type Settings = {
  difficulty?: "beginner" | "expert" | "intermediate" | null;
  rows?: number | null;
  cols?: number | null;
  mines?: number | null;
  layout?: string | null;
  first_click?: "any" | "opening" | "safe";
  lives?: number;
  flags?: boolean;
  no_guess?: boolean;
  hints?: boolean;
  seed?: number | null;
  public?: boolean;
  stun?: number;
  teams?: number;
  show_boards?: boolean;
  daily?: boolean;
  title?: string | null;
  audience?: "advise" | "play" | "watch";
  vote_seconds?: number;
  knocking?: boolean;
  open?: boolean;
  logic?: "easy" | "hard" | "medium" | null;
};

export type ShownSettings = {
  difficulty: "beginner" | "expert" | "intermediate" | null;
  rows: number;
  cols: number;
  mines: number;
  first_click: "any" | "opening" | "safe";
  lives: number;
  flags: boolean;
  no_guess: boolean;
  hints: boolean;
  public: boolean;
  custom: boolean;
  stun: number;
  teams: number;
  show_boards: boolean;
  daily: boolean;
  date: string | null;
  title: string | null;
  audience: "advise" | "play" | "watch";
  vote_seconds: number;
  knocking: boolean;
  open: boolean;
  logic: "easy" | "hard" | "medium" | null;
  fixed_mines?: FixedMines;
};

export type Signal =
  | Cursor
  | Ping
  | Idle
  | Clock
  | React
  | Vote
  | Knock;

export type Sit = {
  type: "sit";
  id?: number;
};

export type Snapshot = {
  type: "snapshot";
  ack?: number;
  seq: number;
  round: number;
  deal: string;
  status: "lost" | "ongoing" | "won";
  board: string;
  lives: number;
  mines_left: number;
  safe_left: number;
  started_at: number | null;
  ended_at: number | null;
  settings: ShownSettings;
  players: Player[];
  owners: [number, number][];
  locked: boolean;
  halted: boolean;
  result: Result | null;
  stunned: [number, number][];
  points: [number, number][];
  standings: Standing[];
  standings_rounds: number;
  race: Race | null;
};

export type Spot = {
  type: "spot";
  ack?: number;
  row: number;
  col: number;
};

export type Standing = {
  player: number;
  points: number;
  wins: number;
};

export type Start = {
  type: "start";
  id?: number;
  deal: string;
  everyone?: boolean;
};

export type Survey = {
  type: "survey";
  on: boolean;
};

export type Tally = {
  player: number;
  cells: number;
  flags: number;
  mines: number;
  points: number;
};

export type Team = {
  type: "team";
  id?: number;
  team: number | null;
  player?: number | null;
};

export type TeamProgress = {
  team: number;
  players: number[];
  safe_left: number;
  lives: number;
  place: number | null;
  out_at?: number | null;
};

export type Tile = {
  type: "tile";
  ack?: number;
  deal: string;
  row: number;
  col: number;
  rows: number;
  cols: number;
  board: string;
  owners: [number, number][];
};

export type Time = {
  type: "time";
  ack?: number;
  now: number;
};

export type Vote = {
  type: "vote";
  deal: string;
  row: number;
  col: number;
  kind: "dig" | "flag";
  voter?: string | null;
  shared?: boolean;
  receipt?: boolean;
};

export type VoteCount = {
  row: number;
  col: number;
  kind: "dig" | "flag";
  count: number;
};

export type VoteKind = "dig" | "flag";

export type Votes = {
  type: "votes";
  ack?: number;
  deal: string;
  voters: number;
  top: VoteCount[];
  closes_at: number | null;
  played: CrowdMove | null;
};

export type WaitingKnock = {
  knock: string;
  name: string;
};

export type Welcome = {
  type: "welcome";
  ack?: number;
  role: "host" | "player" | "watcher";
  player: number | null;
  token: string | null;
  play_key: string | null;
  now: number;
};

export type Word = string;

export type Wording = {
  key: string;
  args: { [key in string]?: unknown };
};

export type World = {
  type: "world";
  ack?: number;
  number: number;
  deal: string;
  status: "ongoing" | "preparing" | "won";
  rows: number;
  cols: number;
  mines: number;
  safe_left: number;
  started_at: number | null;
  ended_at: number | null;
  next_at: number | null;
  diggers: number;
  leaders: Leader[];
};

export type WorldCommand =
  | Reveal
  | Flag
  | Chord
  | Sit
  | Find;

export type WorldDiff = {
  type: "diff";
  ack?: number;
  deal: string;
  cells: [number, string][];
  new_owners: [number, number][];
};

export type WorldMessage =
  | WorldWelcome
  | World
  | Seat
  | Spot
  | Tile
  | WorldDiff
  | Me
  | Nearby
  | Overview
  | Ack
  | Error
  | Time;

export type WorldReport = {
  ack?: number;
  number: number;
  deal: string;
  status: "ongoing" | "preparing" | "won";
  rows: number;
  cols: number;
  mines: number;
  safe_left: number;
  started_at: number | null;
  ended_at: number | null;
  next_at: number | null;
  diggers: number;
  leaders: Leader[];
  past: WorldSummary[];
  glimpse: Glimpse | null;
};

export type WorldSignal =
  | Look
  | Survey
  | Cursor
  | Ping
  | Clock;

export type WorldStatus = "ongoing" | "preparing" | "won";

export type WorldSummary = {
  number: number;
  rows: number;
  cols: number;
  mines: number;
  started_at: number;
  ended_at: number;
  diggers: number;
  mistakes: number;
  leaders: Leader[];
};

export type WorldWelcome = {
  type: "welcome";
  ack?: number;
  player: number | null;
  name: string | null;
  now: number;
};

export type Place = [row: number, col: number];

/** What a snapshot says besides its cells. A diff may replace any of it. */
export type GameState = Omit<Snapshot, "type" | "ack" | "board" | "owners">;

/** A finished round as its route sends it. */
export type Report = Record & { moves: Move[] };
