"""Finds the sentences in HTML, by the rules that static/js/shared/markup.js applies in the page."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement, PreformattedString

WORDED_ATTRIBUTES = ("aria-label", "title", "placeholder", "alt")
INLINE = {"a", "b", "code", "em", "kbd", "strong"}


def sentences(markup: str) -> Iterator[str]:
    return _within(BeautifulSoup(markup, "html.parser"))


def _within(element: Tag) -> Iterator[str]:
    if element.name in ("script", "style", "noscript") or element.get("translate") == "no":
        return
    for name in WORDED_ATTRIBUTES:
        if _has_letter(english := str(element.get(name, ""))):
            yield english
    for run in _runs(element):
        if any(_is_text(node) and _has_letter(str(node)) for node in run):
            yield _sentence(run)
        else:
            for node in run:
                if isinstance(node, Tag):
                    yield from _within(node)


def _runs(element: Tag) -> list[list[PageElement]]:
    groups: list[list[PageElement]] = [[]]
    for node in element.children:
        if _is_text(node) or (isinstance(node, Tag) and node.name in INLINE):
            groups[-1].append(node)
        else:
            groups += [[node], []]
    return groups


def _sentence(run: list[PageElement]) -> str:
    pieces, tags = [], []
    for node in run:
        if not isinstance(node, Tag):
            pieces.append(str(node))
            continue
        tags.append(node.name)
        name = node.name + (str(count) if (count := tags.count(node.name)) > 1 else "")
        words = "" if node.get("translate") == "no" else "".join(node.find_all(string=True))
        pieces.append(f"<{name}>{words}</{name}>" if words else f"{{{name}}}")
    return re.sub(r"[ \t\r\n]+", " ", "".join(pieces)).strip()


def _is_text(node: PageElement) -> bool:
    return isinstance(node, NavigableString) and not isinstance(node, PreformattedString)


def _has_letter(text: str) -> bool:
    return any(character.isalpha() for character in text)
