"""The words that teach the game. `--help`, `help` and the `?` key share them."""

TYPED_FOOTER = 'type "<row> <col>" to reveal, f <row> <col> to flag, ? for help, q to quit'
KEYS_FOOTER = "arrows move, Enter reveals, F flags, C chords, ? for help, Q to quit"
WATCHING_FOOTER = "arrows move over the board, Q to quit"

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

LEGEND = """\
Legend:
  #  hidden      ·  open, no mines near      1-8  mines among the neighbours
  F  flag        X  exploded mine            *  missed mine      !  wrong flag
  [#]  the cell that a hint is about         (2)  a number that proves it"""
