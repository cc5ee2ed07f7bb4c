"""The small board that most browser tests play, and what it looks like along the way."""

LAYOUT = "\n".join(["....*.", "......", "....*.", "......", "*....*"])
FRESH = ["######"] * 5
OPENED = ["0001##", "0002##", "0001##", "11012#", "#1001#"]  # after a reveal at A1
STILL_SAFE = [(1, 4), (0, 5), (1, 5), (2, 5), (3, 5)]
WON = ["0001F1", "000222", "0001F1", "110122", "F1001F"]

# The colours of the first three seats, a pushed-in tile, and a hint's cells.
SEAT_COLOURS = {1: "#ffc93c", 2: "#ff9bbb", 3: "#62dfa9"}
PRESSED = "#c5dbe4"
SAFE = "#0f8040"
PROOF = "#ffd45e"
HOTTEST = "#ff7345"
OWN_VOTE = "#5dffc8"
GUESS = "#7a4bd6"
# The keyboard's mark, and the dashes round a flag that is not stored yet.
PAPER = "#fffdf6"


def opened_with(**changes):
    """`OPENED` with some cells changed, which are named as the page names them: E3="F"."""
    rows = [list(row) for row in OPENED]
    for name, symbol in changes.items():
        rows[int(name[1:]) - 1][ord(name[0]) - ord("A")] = symbol
    return ["".join(row) for row in rows]


def overlap(a, b):
    """Of two boxes, each a left, a top, a right and a bottom."""
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
