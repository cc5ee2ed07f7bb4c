"""The words that teach the game. `--help`, `help` and the `?` key share them."""

from cosweep.terminal.backend import Scene

COMMANDS = """\
Commands (row 3, column D is 3 D, 3 4 or D3):
  <row> <col>          open a cell (also reveal, r, open)
  flag <row> <col>     place or remove a flag (also f, mark)
  chord <row> <col>    open around a number once its flags match (also c)
  go <row> <col>       move the cursor without opening anything (also goto)
  hint                 ask the solver for a move (also h)
  difficulty <name>    switch to beginner, intermediate or expert, or 1, 2, 3
  new                  restart at the current difficulty
  help                 list the commands (also ?)
  quit                 leave (also q)"""

KEYS = """\
Keys (with --keys):
  arrows               move; Page Up, Page Down, Home and End go further
  Enter, Space         reveal
  F                    place or remove a flag
  C                    chord
  H                    hint
  1, 2, 3              beginner, intermediate, expert
  N                    new board
  Q, Esc               quit"""

LIVE_COMMANDS = """\
In a live game (with --keys, / opens a line for any command):
  say <text>           add a line to the chat (key T)
  react <name>         cheer, laugh, wow, oops, think or heart (key R)
  start                start a race or a daily round (key S)
  finish               end a race as it stands, with places and points
  team <n>             join a team, or none; watching, see its board (key Tab)
  publish              put a daily win in the day's table
  knock [name]         watching, ask for a seat; a reveal or a flag is a vote
  admit, decline       as the host, answer the first knock, or one by name"""

LEGEND = """\
Legend:
  #  hidden      ·  open, no mines near      1-8  mines among the neighbours
  F  flag        X  exploded mine            *  missed mine      !  wrong flag
  [#]  the cell that a hint is about         (2)  a number that proves it"""


def typed_footer(scene: Scene) -> str:
    if scene.roster:
        return '"<row> <col>" reveals, f <row> <col> flags, say <text>, ? for help, q to quit'
    return 'type "<row> <col>" to reveal, f <row> <col> to flag, ? for help, q to quit'


def keys_footer(scene: Scene) -> str:
    if scene.watching:
        return "arrows move, R reacts, ? for help, Q to quit"
    if scene.roster:
        return "arrows move, Enter reveals, F flags, C chords, T talks, ? for help, Q to quit"
    return "arrows move, Enter reveals, F flags, C chords, ? for help, Q to quit"


def no_footer(_: Scene) -> str:
    return ""


def pages(scene: Scene, usage: str) -> list[str]:
    """The help, in pages that each fit a window of 24 lines."""
    basics = f"{usage}\n\n{LEGEND}"
    return [basics, LIVE_COMMANDS] if scene.roster else [basics]
