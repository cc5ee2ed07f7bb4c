"""The solver's advice in words. Each is a whole sentence, so that a page can translate it."""

from string import ascii_uppercase

from cosweep.core.sentences import Sentence, paraphrased, plural, sentence
from cosweep.solver.position import Position
from cosweep.solver.proofs import Proof
from cosweep.solver.risk_map import RiskMap

_MOST_NAMED = 4


def why_safe(position: Position, index: int, proof: Proof | None) -> Sentence:
    said = _why_safe(position, _name(position, index), proof)
    if not position.flagged.item(index):
        return said
    english = said.replace(" is safe", " is safe, despite its flag", 1)
    return paraphrased(english, sentence("{reason} Its flag is wrong.", reason=said))


def _why_safe(position: Position, cell: str, proof: Proof | None) -> Sentence:
    if proof is None:
        return sentence("{cell} is safe: it follows from a long chain of numbers.", cell=cell)
    clues = [(position.face[at], _name(position, at)) for at in proof.numbers]
    match clues, proof.counts_mines:
        case [], _:
            return sentence("{cell} is safe: no mine is still hidden.", cell=cell)
        case [(number, at)], False:
            return sentence(
                "{cell} is safe: the {number} at {at} needs no more mines.",
                cell=cell,
                number=number,
                at=at,
            )
        case [(number, at), (other, other_at)], False:
            return sentence(
                "{cell} is safe: the {number} at {at} gets the mines it needs from cells that it"
                " shares with the {other} at {other_at}.",
                cell=cell,
                number=number,
                at=at,
                other=other,
                other_at=other_at,
            )
    return sentence(
        "{cell} is safe: {evidence} leave no room for a mine there.",
        cell=cell,
        evidence=_evidence(position, proof),
    )


def why_mine(position: Position, index: int, proof: Proof | None) -> Sentence:
    cell = _name(position, index)
    if proof is None:
        return sentence("{cell} is a mine: it follows from a long chain of numbers.", cell=cell)
    match proof:
        case [], _:
            return sentence("{cell} is a mine: only mines are still hidden.", cell=cell)
        case [at], False:
            return sentence(
                "{cell} is a mine: the {number} at {at} needs a mine in every hidden cell"
                " around it.",
                cell=cell,
                number=position.face[at],
                at=_name(position, at),
            )
    return sentence(
        "{cell} is a mine: {evidence} only add up with a mine there.",
        cell=cell,
        evidence=_evidence(position, proof),
    )


def _evidence(position: Position, proof: Proof) -> list[Sentence]:
    """Two or more things that a proof rests on, for the reader's language to list."""
    named = [
        sentence("the {number} at {at}", number=position.face[at], at=_name(position, at))
        for at in proof.numbers
    ]
    if len(named) > _MOST_NAMED:
        named[1:] = [plural("{n} other number", "{n} other numbers", len(named) - 1)]
    if proof.counts_mines:
        named.append(sentence("the board's total of {mines}", mines=position.mines))
    return named


def why_guess(risk_map: RiskMap, index: int) -> Sentence:
    cell, risk = _name(risk_map.position, index), risk_map.risk.item(index)
    percent = min(max(round(100 * risk), 1), 99)
    if risk_map.position.hidden.all():
        return sentence(
            "Nothing is open yet. {cell} is a good place to start, at {percent}% risk.",
            cell=cell,
            percent=percent,
        )
    if not risk_map.exact:
        return sentence(
            "No safe cell was found nearby. {cell} is a fair guess, at about {percent}% risk.",
            cell=cell,
            percent=percent,
        )
    if risk > risk_map.risk[risk_map.doubtful].min() + 0.01:
        return sentence(
            "No cell is sure to be safe. {cell} is the best guess, at {percent}% risk;"
            " safer cells would help less.",
            cell=cell,
            percent=percent,
        )
    return sentence(
        "No cell is sure to be safe. {cell} is the best guess, at {percent}% risk.",
        cell=cell,
        percent=percent,
    )


def _name(position: Position, index: int) -> str:
    """A cell as its board labels it: column A to Z, then AA; row from 1."""
    row, col = position.size.cell(index)
    letters = ""
    while col >= 0:
        letters = ascii_uppercase[col % 26] + letters
        col = col // 26 - 1
    return f"{letters}{row + 1}"
