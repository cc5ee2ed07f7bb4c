import pytest

from cosweep import Minefield
from cosweep.client import Refused, create
from cosweep.formats import MAX_FILE_BYTES
from tests.support.boards import picture_of
from tests.support.needs import shared_data
from tests.support.rounds import fault, http_client, table


async def upload(server, data):
    async with http_client(server.url) as http:
        return await http.post("/api/boards", content=data)


async def test_a_finished_board_downloads_as_text_or_mbf(server):
    async with table(server.url, ["..*", "*.."]) as game:
        await game.host.reveal(0, 2)
        text, mbf = await game.get("/1/board.txt"), await game.get("/1/board.mbf")
        assert fault(await game.get("/1/board.png")) == (404, "not_found")
    assert (text.text, mbf.content.hex(" ")) == ("..*\n*..\n", "03 02 00 02 02 00 00 01")
    assert mbf.headers["content-disposition"] == 'attachment; filename="cosweep-round-1.mbf"'


async def test_a_board_too_large_for_mbf_says_so_and_still_downloads_as_text(server):
    async with table(server.url, ["*" + "." * 255]) as game:
        await game.host.reveal(0, 0)
        text, mbf = await game.get("/1/board.txt"), await game.get("/1/board.mbf")
    assert text.text == "*" + "." * 255 + "\n"
    assert fault(mbf) == (400, "invalid_settings")
    assert "255×255" in mbf.json()["error"]["message"]


async def test_reference_boards_come_back_byte_for_byte_with_their_3bv(server):
    async with table(server.url) as game:
        for board in shared_data("bbbv.json")["boards"]:
            data = bytes.fromhex(board["mbf_hex"])
            layout = (await game.http.post("/api/boards", content=data)).json()["layout"]
            field = Minefield.from_cells(board["rows"], board["cols"], board["mines"])
            assert layout.split() == picture_of(field)
            await game.host.new_round(layout=layout)
            await game.host.reveal(*(board["mines"] or [(0, 0)])[0])
            number = game.host.board.round
            assert (await game.get(f"/{number}/board.mbf")).content == data
            assert (await game.round(number))["bbbv"] == board["bbbv"]


async def test_an_uploaded_file_comes_back_as_a_clean_layout_with_its_title(server):
    reply = await upload(server, "Zoë’s board;;\r\nx;;\r\n;;X\r\n".encode("utf-16"))
    expected = {"layout": "*..\n..*\n", "rows": 2, "cols": 3, "mines": 2, "title": "Zoë’s board"}
    assert expected.items() <= reply.json().items()


async def test_a_faulty_upload_names_its_line(server):
    reply = await upload(server, b"*..\n.?.\n")
    assert fault(reply) == (400, "invalid_settings")
    assert reply.json()["error"]["message"].startswith("Line 2: ")


async def test_an_upload_over_the_limit_is_refused(server):
    assert fault(await upload(server, b"." * (MAX_FILE_BYTES + 1))) == (413, "too_large")


async def test_a_layout_is_read_by_the_same_reader(server):
    async with table(server.url, layout="03 02 00 01 02 00") as game:
        await game.host.reveal(0, 2)
        assert (await game.round())["layout"] == "..*\n...\n"
    with pytest.raises(Refused, match="layout: Line 2: "):
        await create(server.url, layout="*..\n.?.\n")


async def test_an_upload_warns_where_the_file_could_be_read_another_way(server):
    read = (await upload(server, b"Garden,,\n,,\nx,,\n,,x\n")).json()
    assert read["rows"] == 3
    assert "Line 2: This empty row was read as safe cells." in read["warnings"]
    assert (await upload(server, b"*.\n..\n")).json()["warnings"] == []
