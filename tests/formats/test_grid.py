import codecs

import pytest

from cosweep.formats import MAX_FILE_BYTES, BadBoardFile, load_board, read_board
from tests.support.boards import picture_of

BOARD = ["*..*", "....", ".*.."]
CLEAN = "*..*\n....\n.*..\n"


def read(data):
    board = read_board(data)
    return picture_of(board.minefield), board.title


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "x..X\n....\n.m..",
        "M11*\n2221\n1*10",
        "1001\n0000\n0100",
        "* . . *\n. . . .\n. * . .",
        "*  .  .  *\n.  .  .  .\n.  *  .  .",
        "1,0,0,1\n0,0,0,0\n0,1,0,0",
        "1;;;1\n;;;\n;1;;",
        "x,,,x\n,,,\n,x,,",
        "x\t\t\tx\n\t\t\t\n\tx\t\t",
        "*, ., ., *\n., ., ., .\n., *, ., .",
        '"*","","","*"\n"","","",""\n"","*","",""',
        '"*..*"\n"...."\n".*.."',
        "\n\n  *..*  \n \n\t....\n.*..\n\n",
        "*..*\r\n....\r\n.*..\r\n",
        "*..*\r....\r.*..\r",
        "\ufeff" + CLEAN,
        CLEAN + "\x1a",
        "*\xa0.\xa0.\xa0*\n. . . .\n. * . .",
    ],
)
def test_every_spelling_gives_the_same_board(text):
    assert read(text) == read(text.encode()) == (BOARD, None)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_every_encoding_gives_the_same_board_and_title(mark, encoding):
    assert read(mark + f"Zoë’s board\n{CLEAN}".encode(encoding)) == (BOARD, "Zoë’s board")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (f"Level 1, the easy one\n\n{CLEAN}", "Level 1, the easy one"),
        (f"4 3 3\n{CLEAN}", "4 3 3"),
        (f"3,4\n{CLEAN}", "3,4"),
        (f"4x3\n{CLEAN}", "4x3"),
        (f"16 30\n{CLEAN}", "16 30"),
        ("4 3 3\n1 0 0 1\n0 0 0 0\n0 1 0 0", "4 3 3"),
        ("My board,,,\nx,,,x\n,,,\n,x,,", "My board"),
        ('"Hard, very",,,\nx,,,x\n,,,\n,x,,', "Hard, very"),
        ("sep=;\nx;;;x\n;;;\n;x;;", "sep="),
    ],
)
def test_a_first_line_that_cannot_be_a_row_is_reported_as_the_title(text, title):
    assert read(text) == (BOARD, title)


def test_a_title_is_made_short_and_safe_to_print():
    _, title = read("\x1b[2J" + "long " * 100 + "\n" + CLEAN)
    assert title.isprintable()
    assert len(title) == 80


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("1*1\n111", [".*.", "..."]),
        ("1*2\n0.0", [".*.", "..."]),
        ("0.\n00", ["..", ".."]),
        ("*\n.\n.", ["*", ".", "."]),
        (".", ["."]),
        ("0110", [".**."]),
        ("1 0", ["*."]),
        ("1,0\n1,1", ["*.", "**"]),
        ("01\n10\n00", [".*", "*.", ".."]),
        ("00\n10\n00\n00", ["..", "*.", "..", ".."]),
        ("1 2 1\n* 2 *", ["...", "*.*"]),
        ("*,,\n,,", ["*..", "..."]),
    ],
)
def test_a_grid_that_resembles_something_else_is_still_a_grid(text, picture):
    assert read(text) == (picture, None)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("*..*\n...\n.*..", 2, "3 cells, but line 1 has 4"),
        ("*..\n....\n.*..", 1, "3 cells, but line 2 has 4"),
        ("1 0 1\n0 0 0 0\n0 1 0 0", 1, "3 cells"),
        ("*..*\n\n\n..?.\n.*..", 4, "Cell 3 is “?”"),
        ("*..*\n..\x07.\n.*..", 2, "U+0007"),
        ("*…\n....\n.*..", 1, "Cell 2 is “…”"),
        ("*,.\n.,10\n.,.", 2, "Cell 2 is “10”, but a cell is one character"),
        ("*,.,.\n.;.;.\n.,.,.", 2, "semicolons here, but by commas elsewhere"),
        ("*..*\n. ..\n.*..", 2, "spaces here"),
        ('*,.\n.,"*\n.,.', 2, "quote is never closed"),
        (f"Maxx\n{CLEAN}", 1, "If this is a title, make it longer than a row"),
        (f"Title\nand more\n{CLEAN}", 2, "Cell 1 is “a”"),
        (f"{CLEAN}The end", 4, "Cell 1 is “T”"),
        ("3 3 2\n* . .\n. . .\n. . *", 1, "the board's size or its first row"),
        ("**\n**", 1, "one must be safe"),
        pytest.param("." * 1001, 1, "the most is 1000", id="wide"),
        pytest.param(".\n" * 1001, 1001, "at most 1000 rows", id="tall"),
        pytest.param("." * 100_000, 1, "too long", id="endless"),
    ],
)
def test_a_doubtful_grid_names_its_line_and_cause(text, line, cause):
    with pytest.raises(BadBoardFile) as caught:
        read_board(text)
    assert str(caught.value).startswith(f"Line {line}: ")
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"PK\x03\x04\x14\x00", "a workbook"),
        (b"\x89PNG\r\n", "a picture"),
        (b"{\\rtf1 *..}", "rich text"),
        pytest.param(b"\n" * 100_000, "too many lines", id="blank"),
        pytest.param(b"." * (MAX_FILE_BYTES + 1), "over 10 MiB", id="huge"),
    ],
)
def test_a_file_that_is_no_board_says_what_it_is(data, cause):
    with pytest.raises(BadBoardFile, match=cause):
        read_board(data)


def test_the_largest_board_is_read_as_quoted_csv_in_utf_16():
    row = ",".join(['"*"', *['"."'] * 999])
    field = read_board("\r\n".join([row] * 1000).encode("utf-16")).minefield
    assert (field.size.cells, field.mines) == (1_000_000, 1000)


def test_a_file_is_read_by_its_content_whatever_its_name(tmp_path):
    (tmp_path / "board.mbf").write_text(CLEAN)
    assert picture_of(load_board(tmp_path / "board.mbf").minefield) == BOARD


def test_a_fault_in_a_file_names_the_file(tmp_path):
    (tmp_path / "board.txt").write_text("*.\n.?")
    with pytest.raises(BadBoardFile, match=r"board\.txt: Line 2: "):
        load_board(tmp_path / "board.txt")


@pytest.mark.parametrize("name", ["absent.txt", "."])
def test_a_path_that_cannot_be_read_says_why(tmp_path, name):
    with pytest.raises(BadBoardFile, match=r"Cannot read .*: (No such file|Is a directory)"):
        load_board(tmp_path / name)
