"""One person in a game: their cursor, their commands, and what the game says back."""

from dataclasses import dataclass

from cosweep.core.board import Status
from cosweep.core.errors import Refusal
from cosweep.core.geometry import Cell
from cosweep.game.entries import VoteKind
from cosweep.terminal.backend import Backend, Declined, Scene, ShownHint
from cosweep.terminal.commands import AskHint, GameCommand, Go, Move, NewBoard, Step, Verb
from cosweep.terminal.coordinates import cell_label

_ENDINGS = {
    Status.WON: "You win! Every safe cell is open.",
    Status.LOST: "Boom! You hit a mine. Game over.",
}
_TEAM_ENDINGS = {
    Status.WON: "The team wins! Every safe cell is open.",
    Status.LOST: "Boom! The team hit a mine. Game over.",
}


@dataclass(frozen=True)
class ScreenState:
    """All that a screen shows."""

    scene: Scene
    cursor: Cell
    message: str
    hint: ShownHint | None = None


@dataclass(frozen=True)
class _Message:
    """A message, which is shown only while its `_topic` stays the same."""

    about: object
    text: str
    hint: ShownHint | None


class Session:
    def __init__(self, backend: Backend, *, again: str = "", keys: bool = False) -> None:
        """`again` tells how to start another board. With `keys`, messages name keys."""
        self._keys = keys
        self.backend = backend
        self._again = again
        self._cursor = Cell(0, 0)
        self._aimed_on: str | None = None  # the deal
        self._message: _Message | None = None

    @property
    def won(self) -> bool:
        return self.backend.scene().status is Status.WON

    @property
    def cursor(self) -> Cell:
        """Always on the board, even if a teammate has just made it smaller."""
        scene = self.backend.scene()
        if scene.opening and scene.deal != self._aimed_on:  # where play begins, and so the view
            return scene.opening
        size, (row, col) = scene.size, self._cursor
        return Cell(min(max(row, 0), size.rows - 1), min(max(col, 0), size.cols - 1))

    def screen_state(self) -> ScreenState:
        scene, message = self.backend.scene(), self._message
        if message and message.about == _topic(scene, message.hint):
            return ScreenState(scene, self.cursor, scene.alert or message.text, message.hint)
        return ScreenState(scene, self.cursor, scene.alert or self._default_message(scene))

    def show_message(self, text: str, hint: ShownHint | None = None) -> None:
        scene = self.backend.scene()
        self._message = _Message(_topic(scene, hint), text, hint)

    def clear_message(self) -> None:
        self._message = None

    async def handle(self, command: GameCommand) -> str | None:
        """Returns why the command did nothing, if so. That is also the message from then on."""
        if not (isinstance(command, Step) and self._message and self._message.hint):
            self.clear_message()
        try:
            await self._execute(command)
        except (Declined, Refusal) as refusal:
            self.show_message(str(refusal))
            return str(refusal)
        return None

    def aim(self, cell: Cell) -> None:
        self._cursor, self._aimed_on = cell, self.backend.scene().deal
        self.backend.point(self.cursor)

    async def _execute(self, command: GameCommand) -> None:
        match command:
            case Step(rows, cols):
                self.aim(Cell(self.cursor.row + rows, self.cursor.col + cols))
            case Go(cell):
                self.aim(cell)
                self.show_message(f"The cursor is at {cell_label(cell)}.")
            case Move(verb, cell) if self.backend.scene().watching:
                await self._vote(verb, cell or self.cursor)
            case Move(verb, cell):
                await self._move(verb, cell or self.cursor)
            case AskHint():
                await self._hint()
            case NewBoard(difficulty):
                await self.backend.new_board(difficulty)
            case _:
                if reply := await self.backend.perform(command):
                    self.show_message(reply)

    async def _vote(self, verb: Verb, cell: Cell) -> None:
        label = cell_label(cell)
        kind: VoteKind = "flag" if verb == "flag" else "dig"
        if self._ongoing_scene()[cell] not in "#F":
            raise Declined(f"{label} is already open.")
        if verb == "chord":
            raise Declined("A watcher cannot chord.")
        await self.backend.vote(cell, kind)
        self.show_message(f"You vote to {kind} {label}.")

    async def _move(self, verb: Verb, cell: Cell) -> None:
        before, label = self._ongoing_scene(), cell_label(cell)
        face = before[cell]
        if verb == "chord":
            await self.backend.chord(cell)
            if self.backend.scene().cells == before.cells:
                raise Declined(_idle_chord(before, cell))
        elif face not in "#F":
            raise Declined(f"{label} is already open.")
        elif verb == "flag":
            await self.backend.flag(cell, face != "F")
        elif face == "F":
            raise Declined(f"{label} is flagged. Remove the flag to open it.")
        else:
            await self.backend.reveal(cell)
        after = self.backend.scene()
        hit = after.lives and after.lives < (before.lives or 0) and after.status is Status.ONGOING
        if hit and not after.alert:  # a stun tells of itself
            self.show_message("Boom! A mine cost the team a life.")

    async def _hint(self) -> None:
        self._ongoing_scene()
        hint = await self.backend.hint(self.cursor)
        if hint.cell is None:
            raise Declined(hint.reason)
        if self._ongoing_scene()[hint.cell] not in "#F":
            raise Declined(f"A teammate has just opened {cell_label(hint.cell)}. Ask again.")
        self.aim(hint.cell)
        self.show_message(f"Hint: {hint.reason}", hint)

    def _ongoing_scene(self) -> Scene:
        scene = self.backend.scene()
        if scene.status is not Status.ONGOING:
            raise Declined(f"This board is {scene.status}. {self._again}".strip())
        return scene

    def _default_message(self, scene: Scene) -> str:
        situation = self.backend.situation(keys=self._keys)
        if scene.status is Status.ONGOING:
            return situation or "Reveal every cell that is not a mine."
        ending = situation or (_TEAM_ENDINGS if scene.roster else _ENDINGS)[scene.status]
        return ending if scene.watching else f"{ending} {self._again}".strip()


def _topic(scene: Scene, hint: ShownHint | None) -> object:
    """What a message rests on. A hint ends when its cell opens, and a guess when any does."""
    hidden = None
    if hint and hint.guess:
        hidden = scene.cells.count(b"#") + scene.cells.count(b"F")
    elif hint and hint.cell:
        hidden = scene.size.holds(*hint.cell) and scene[hint.cell] in "#F"
    return scene.deal, scene.status, scene.watching, scene.alert is None, hidden


def _idle_chord(scene: Scene, cell: Cell) -> str:
    face, label, size = scene[cell], cell_label(cell), scene.size
    if not face.isdigit():
        return f"{label} is not an open number, so it cannot be chorded."
    marks = sum(scene.cells[index] in b"FX" for index in size.neighbours(size.index(*cell)))
    if marks == int(face):
        return f"Nothing is left to open around {label}."
    return f"{label} shows {face}, but has {marks} flag{'' if marks == 1 else 's'} around it."
