"""Collects every sentence that a page can show, from the pages and from the server."""

import functools
import importlib
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import write_po

from cosweep.core.errors import Refusal
from cosweep.protocol.errors import BadMessage
from scripts.catalogues import markup

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "static" / "languages"
# These speak to terminals and operators, in English.
ENGLISH_ONLY = ("cli", "client", "loadtest", "store", "terminal")

Found = tuple[str | tuple[str, ...], list[str], str | None]
"""A sentence or its two English forms, the notes for its translator, and its context."""


def build() -> Catalog:
    template = Catalog(header_comment="# Cosweep's sentences, from `python -m scripts.catalogues`.")
    for path in sources():
        for english, notes, context in _sentences(path):
            # No line numbers, or every edit of the code would change every catalogue.
            place = [(path.relative_to(ROOT).as_posix(), 0)]
            template.add(english, locations=place, auto_comments=notes, context=context)
    return template


def sources() -> list[Path]:
    package = ROOT / "server" / "cosweep"
    server = [
        p for p in package.rglob("*.py") if p.relative_to(package).parts[0] not in ENGLISH_ONLY
    ]
    pages = [*(ROOT / "static").rglob("*.html"), *(ROOT / "static").rglob("*.js")]
    return sorted(pages) + sorted(server)


@functools.cache
def refusals() -> list[str]:
    """The errors whose literal text is a sentence for a player."""
    importlib.import_module("cosweep.web.app")  # and with it every subclass
    kinds = [Refusal]
    for kind in kinds:
        kinds += kind.__subclasses__()
    # Only a faulty program gets a `bad_message`.
    return [kind.__name__ for kind in kinds if not issubclass(kind, BadMessage)]


def written(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    # Babel stamps the time, and fills the fields that we leave out with examples.
    kept = (b'"Language:', b'"Plural-Forms:', b'"Content-Type:', b'"MIME-', b'"Content-Transfer')
    header, _, body = file.getvalue().partition(b"\n\n")
    lines, keep = [], True
    for line in header.splitlines():
        starts_field = line.startswith(b'"') and b": " in line and line[1:2].isupper()
        keep = line.startswith(kept) if starts_field else keep
        if keep and line != b"#, fuzzy":
            lines.append(line)
    return b"\n".join(lines) + b"\n\n" + body.rstrip() + b"\n"


def _sentences(path: Path) -> Iterator[Found]:
    if path.suffix == ".html":
        return ((english, [], None) for english in markup.sentences(path.read_text("utf-8")))
    if path.suffix == ".js":
        method, options = "javascript", {"jsx": False, "parse_template_string": True}
        calls = {"t": (1,), "tx": (1,), "tn": (1, 2), "tc": ((1, "c"), 2)}
    else:
        method, options = "python", {}
        calls = {"sentence": (1,), "plural": (1, 2)} | dict.fromkeys(refusals(), (1,))
    found = extract(method, io.BytesIO(path.read_bytes()), calls, ["Translators:"], options, True)
    return ((english, notes, context) for _, english, notes, context in found)
