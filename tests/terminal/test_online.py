"""A terminal in a live game, beside a second client."""

import asyncio
from subprocess import PIPE

import pytest

from cosweep import Cell
from cosweep.terminal.commands import AskHint, Move, NewBoard, Step
from cosweep.terminal.dispatch import Dispatcher
from cosweep.terminal.online import connect
from cosweep.terminal.session import Session
from cosweep.terminal.tasks import first_of
from tests.support.bridge import Bridge
from tests.support.command_line import (
    COSWEEP,
    CTRL_C,
    CTRL_D,
    END,
    ENTER,
    LEFT,
    Terminal,
    call,
    environment,
    pipe,
)
from tests.support.processes import free_port
from tests.support.waiting import PATIENCE, eventually

BOARD = ("*...", "....", "...*")


@pytest.fixture
async def game(visit):
    return await visit.create(*BOARD)


async def test_a_teammates_move_leaves_a_half_typed_line_whole(game):
    ada = await game.host(name="Ada")
    with Terminal("play", game.created["play_url"], "--name", "Bob") as terminal:
        await terminal.shows("playing: Bob (you), Ada")
        terminal.type("dig", ENTER, "open 3")
        await terminal.shows("Unknown command 'dig'", "> open 3\n")
        await ada.reveal(0, 3)
        await terminal.shows("  1  #  1  ·  ·", "> open 3\n")
        terminal.type(" ab", LEFT, CTRL_D, ENTER)
        await terminal.shows("The team wins!")
        terminal.type("\x1b[200~go 1 1\nquit\x1b[201~", ENTER)  # pasted
        assert await terminal.ends() == 0
        assert terminal.restored
    await ada.until(lambda: ada["status"] == "won")


async def test_keys_play_on_after_the_connection_comes_back(server, game):
    ada = await game.host()
    async with Bridge(server) as bridge:
        with Terminal("play", "-k", bridge.link(game.created["play_url"])) as terminal:
            await terminal.shows("(you)")
            with bridge.down():
                await terminal.shows("Reconnecting")
                await ada.reveal(0, 3)
            await terminal.shows("  1  #  1  ·  ·", "Reveal every cell")
            terminal.type("f", END)
            await ada.until(lambda: ada.rows[0] == "F100")
            await ada.hears("presence", cursors=[[ada.id + 1, 0, 3]])
            terminal.type("h")
            await terminal.shows("Hint: C3 is safe", "[#]")
            terminal.type(CTRL_C)
            assert await terminal.ends() == 1
    assert len(ada["players"]) == 2


async def test_a_removed_player_gets_the_terminal_back_with_the_reason(game):
    ada = await game.host()
    with Terminal("play", "-k", game.created["play_url"]) as terminal:
        await terminal.shows("(you)")
        await ada.ask("remove", player=ada.id + 1)
        assert await terminal.ends() == 1
        assert terminal.restored
        await terminal.shows("cosweep: ", "removed")


async def test_watching_takes_no_seat_makes_no_move_and_shows_names_as_text(game):
    ada = await game.host(name="\x1b]0;owned\x07\x1b[31m<b>")
    with Terminal("watch", game.created["host_url"].replace("#", "%23"), NO_COLOR="1") as terminal:
        await terminal.shows("]0;owned[31m<b>  watching: 1")
        terminal.type(ENTER, "f")
        await ada.reveal(0, 3)
        await terminal.shows("  1  #  1  ·  ·")
        assert not terminal.colours
        terminal.type("q")
        assert await terminal.ends() == 0
    assert (len(ada["players"]), ada.rows[0]) == (1, "#100")


async def test_watching_through_a_pipe_prints_a_frame_after_a_move(game):
    ada = await game.host()
    command = [*COSWEEP, "watch", game.created["watch_url"]]
    watch = await asyncio.create_subprocess_exec(*command, stdout=PIPE, env=environment())
    try:
        async with asyncio.timeout(PATIENCE):
            await watch.stdout.readuntil(b"  1  #  #  #  #\n")
            await ada.flag(0, 0)
            assert b"flags 1/2" in await watch.stdout.readuntil(b"  1  F  #  #  #\n")
    finally:
        watch.kill()
        await watch.communicate()


async def test_piped_commands_win_a_live_game(game):
    url = game.created["play_url"]
    done = await asyncio.to_thread(pipe, "play", url, typed="new\n1 4\n3 1\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Only the host can restart" in done.stdout
    assert "The team wins!" in done.stdout


@pytest.mark.parametrize("command", ["play", "watch", "bot"])
def test_a_game_that_cannot_be_joined_is_one_line(server, command):
    causes = {
        "nonsense": "does not start with http",
        f"http://127.0.0.1:{free_port()}/g/abc": "Cannot reach",
        f"{server.url}/g/abc": "game",
    }
    for url, cause in causes.items():
        done = call(command, url)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert cause in done.stderr


async def test_a_new_difficulty_keeps_the_games_other_settings(visit):
    game = await visit.create(*BOARD, lives=3, hints=False)
    async with connect(game.created["host_url"]) as backend:
        session = Session(backend)
        await session.handle(Move("reveal", Cell(0, 0)))
        assert session.screen_state().message == "Boom! A mine cost the team a life."
        await session.handle(NewBoard("expert"))
    wanted = {"difficulty": "expert", "lives": 3, "hints": False, "first_click": "opening"}
    assert wanted.items() <= (await game.snapshot())["settings"].items()


async def test_a_guess_is_withdrawn_when_a_teammate_opens_any_cell(game):
    ada = await game.host()
    await ada.reveal(1, 1)
    async with connect(game.created["play_url"]) as backend:
        session = Session(backend)
        await session.handle(AskHint())
        guess = session.screen_state().hint
        assert guess.guess
        await ada.reveal(*next(cell for cell in [(0, 1), (1, 0)] if cell != guess.cell))
        await eventually(lambda: session.screen_state().hint is None)


async def hurry(session, *orders):
    """Give orders faster than the server answers."""
    dispatcher = Dispatcher(session, lambda: None)
    for order in orders:
        dispatcher.submit(lambda order=order: order)
    await first_of(dispatcher.run(), dispatcher.drain())


async def test_keys_typed_ahead_of_ones_own_first_reveal_land_where_they_were_aimed(game):
    async with connect(game.created["play_url"]) as backend:
        await hurry(Session(backend), Step(0, 3), Move("reveal"), Step(0, -3), Move("flag"))
        assert backend.scene().cells == b"F100#111####"


async def test_moves_made_while_away_never_land_on_the_next_round(server, game):
    ada = await game.host()
    async with Bridge(server) as bridge, connect(bridge.link(game.created["play_url"])) as backend:
        session = Session(backend)
        with bridge.down():
            await eventually(lambda: backend.scene().alert)
            moves = asyncio.create_task(hurry(session, Move("flag"), Step(0, 1), Move("reveal")))
            await ada.new_round()
        await moves
        assert (
            session.screen_state().message == "The board changed first, so that move was dropped."
        )
        assert backend.scene().cells == b"#" * 12
