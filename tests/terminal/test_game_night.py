"""Points, stuns, talk, races and votes on a real pseudo-terminal."""

import asyncio

from tests.support.command_line import ENTER, ESC, RIGHT, Terminal, pipe

BOARD = ("*...", "....", "...*")
TAB = "\t"


def said(peer):
    return [line["text"] for chat in peer.heard("chat") for line in chat["lines"]]


async def test_a_stun_and_the_points_show_for_oneself_and_for_teammates(visit):
    game = await visit.create(*BOARD, lives=9, stun=60, title="Friday")
    ada = await game.host(name="Ada")
    with Terminal("play", "-k", game.created["play_url"], "--name", "Bob") as terminal:
        await terminal.shows("lives no limit  Friday")
        await ada.reveal(2, 3)
        await terminal.shows("Ada (stunned ", " s) -5")
        terminal.type(ENTER)
        await terminal.shows("You hit a mine, and are stunned for", "Bob (you, stunned ")


async def test_typing_a_line_of_chat_plays_no_move_and_esc_only_closes_the_line(visit):
    game = await visit.create(*BOARD)
    ada = await game.host(name="Ada")
    with Terminal("play", "-k", game.created["play_url"], "--name", "Bob") as terminal:
        await terminal.shows("T talks")
        terminal.type("t", "Quick, flag 1 1!", ENTER)
        await ada.until(lambda: said(ada) == ["Quick, flag 1 1!"])
        await ada.ask("say", text="<b>\x1b[31m Привет")
        await terminal.shows("<Bob> Quick, flag 1 1!", "<Ada> <b>[31m Привет")
        terminal.type("t", "\x1b[200~never\nmind\x1b[201~")  # pasted
        await terminal.shows("> say never mind")
        terminal.type(ESC)
        await terminal.lacks("never mind")
        terminal.type("r", "h", ENTER, RIGHT, "f")
        await terminal.shows("heart from Bob")
        await ada.until(lambda: ada["board"] == "#F" + "#" * 10)


async def test_a_race_is_joined_started_and_followed_to_its_end(visit):
    game = await visit.create(teams=2, rows=5, cols=5, mines=8, seed=1)
    ada = await game.player(name="Ada")
    with Terminal("play", "-k", game.created["host_url"], "--name", "Bob") as terminal:
        await terminal.shows("press S to begin. You are in team 2", "team 1: Ada")
        terminal.type(TAB, "s")
        await terminal.shows("team 1: Ada, Bob", "needs two teams")
        terminal.type("/team 2", ENTER, "s")
        await terminal.shows("team 2 [")
        await terminal.shows("Reveal every cell")
        terminal.type(ENTER)
        await terminal.shows("C3 is already open")  # the cursor went to the opening
        for index in range(25):
            await ada.reveal(*divmod(index, 5))
        await terminal.shows("left (out: Ada)")


async def test_a_small_window_shows_all_of_the_help_in_turn(visit):
    game = await visit.create(*BOARD)
    with Terminal("play", "-k", game.created["play_url"], lines=12, columns=40) as terminal:
        await terminal.shows("? for help, Q to quit")
        terminal.type("?")
        await terminal.shows("End go further", "Press any key for more.")
        terminal.type("x")
        await terminal.shows("Legend:", "a number that proves it")


async def test_one_stray_key_of_the_host_does_not_restart_the_others(visit):
    game = await visit.create(*BOARD)
    ada = await game.player(name="Ada")
    await ada.reveal(1, 1)
    with Terminal("play", "-k", game.created["host_url"]) as terminal:
        await terminal.shows("Ada")
        terminal.type("n")
        await terminal.shows("Press it again")
        terminal.type("2", "f")
        await ada.until(lambda: ada["board"].startswith("F"))
        assert ada["round"] == 1
        terminal.type("nn")
        await ada.until(lambda: ada["round"] == 2)


async def test_piped_commands_talk_and_change_team(visit):
    game = await visit.create(teams=3)
    ada = await game.host()
    typed = "team 3\nsay Good luck, ALL\nstart\nteam 9\n"
    done = await asyncio.to_thread(pipe, "play", game.created["play_url"], typed=typed)
    for text in ("You are in team 3", "Only the host can start", "team must be 1 to 3"):
        assert text in done.stdout
    await ada.until(lambda: said(ada) == ["Good luck, ALL"])


async def test_watching_a_race_shows_its_bars_and_each_board_in_turn(visit):
    game = await visit.create(teams=2, difficulty="intermediate", show_boards=True)
    ada, _ = await game.host(), await game.player()
    await ada.ask("start", deal=ada["deal"])
    with Terminal("watch", game.created["watch_url"], "--team", 2) as terminal:
        await terminal.shows("This is team 2's board", "team 1 [", "team 2 [")
        terminal.type(TAB)
        await terminal.shows("This is team 1's board")


async def test_watching_shows_the_top_votes_and_can_vote(visit):
    game = await visit.create(*BOARD, audience="advise")
    ada = await game.host()
    await ada.say("vote", deal=ada["deal"], row=0, col=1, kind="dig", voter="zoe")
    await ada.say("vote", deal=ada["deal"], row=0, col=0, kind="flag", voter="cy")
    with Terminal("watch", game.created["watch_url"]) as terminal:
        await terminal.shows("Vote for the next move")
        terminal.type(RIGHT, ENTER)
        await terminal.shows("You vote to dig B1", "votes (3): dig B1 ×2, flag A1 ×1", "<#>")
    assert ada["board"] == "#" * 12


async def test_a_watcher_knocks_and_plays_once_a_host_in_a_terminal_admits_them(visit):
    game = await visit.create(*BOARD, knocking=True)
    with (
        Terminal("play", game.created["host_url"]) as host,
        Terminal("watch", game.created["watch_url"]) as guest,
    ):
        await guest.shows("R reacts")
        guest.type("/knock Zoë", ENTER)
        await guest.shows("number 1 in the queue")
        await host.shows("asking for a seat", "Zoë")
        host.type("admit zoë", ENTER)
        await guest.shows("Zoë (you)")
        guest.type("f")
        await host.shows("Zoë has a seat", "  1  F  #")
