"""The template holds every sentence, and each translation fits its English."""

import ast
import io
import json
import re

import pytest
from babel.messages.pofile import read_po

from cosweep.web import languages
from scripts.catalogues import checks, markup, template

CATALOGUES = sorted(template.FOLDER.glob("*.po"))
RUSSIAN = """
msgid ""
msgstr "Language: ru\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
"n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);\\n"
"""
MINES = 'msgid "{n} mine"\nmsgid_plural "{n} mines"\n'


@pytest.fixture(scope="module")
def sentences():
    return template.build()


def forms(*strings):
    return "".join(f'msgstr[{at}] "{string}"\n' for at, string in enumerate(strings))


def test_the_template_is_not_stale(sentences):
    fresh = (template.FOLDER / "template.pot").read_bytes() == template.written(sentences)
    assert fresh, "Run: uv run python -m scripts.catalogues"


def test_every_sentence_in_a_script_is_a_literal_that_the_template_holds(sentences):
    known = {each.id if isinstance(each.id, str) else each.id[0] for each in sentences}
    known |= {each.context for each in sentences}
    call = re.compile(r"""(?<![\w.#])t[ncx]?\(\s*("(?:[^"\\]|\\.)*"|'[^']*'|[^\s)]+)""")
    missed = [
        (path.name, first)
        for path in template.sources()
        if path.suffix == ".js" and path.name not in ("words.js", "markup.js")
        for first in call.findall(path.read_text("utf-8"))
        if first[0] not in "\"'" or ast.literal_eval(first) not in known
    ]
    assert not missed


def test_no_refusal_is_glued_together_where_a_page_could_not_translate_it():
    refusals = {*template.refusals(), "sentence", "plural"}
    glued = [
        f"{path.name}:{node.lineno}"
        for path in template.sources()
        if path.suffix == ".py"
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in refusals
        if node.args and isinstance(node.args[0], ast.JoinedStr | ast.BinOp)
    ]
    assert not glued


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_translation_has_the_placeholders_and_plural_forms_that_it_needs(path):
    catalogue = read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)
    assert list(checks.faults(catalogue, path.stem)) == []


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ('msgid "Hello, {name}"\nmsgstr "Привет, {имя}"', "placeholders"),
        ('msgid "Press <kbd>F</kbd>"\nmsgstr "Нажмите <kbd>F"', "placeholders"),
        (MINES + forms("{n} мина", "{n} мины", ""), "plural form"),
        (MINES + forms("мина", "мины", "мин"), "count"),
    ],
)
def test_a_translation_that_does_not_fit_is_a_fault(entry, fault):
    (found,) = checks.faults(read_po(io.StringIO(f"{RUSSIAN}\n{entry}")), "ru")
    assert fault in found


def test_a_page_gets_plural_forms_by_category_and_nothing_unfinished():
    entries = [
        RUSSIAN,
        MINES + forms("{n} мина", "{n} мины", "{n} мин"),
        'msgctxt "verb"\nmsgid "Flag"\nmsgstr "Отметить"\n',
        'msgid "Hint"\nmsgstr ""\n',
        '#, fuzzy\nmsgid "Ping"\nmsgstr "Пинг"\n',
    ]
    sources = {"languages/ru.po": "\n".join(entries).encode()}
    assert json.loads(languages.page_catalogue(sources, "ru"))["sentences"] == {
        "{n} mine": {"one": "{n} мина", "few": "{n} мины", "many": "{n} мин", "other": "{n} мин"},
        "verb\x04Flag": "Отметить",
    }


def test_a_sentence_in_markup_keeps_its_inline_elements_and_ends_at_any_other():
    page = """
        <p>Press <kbd>F</kbd>
           or <kbd translate="no">G</kbd>.</p>
        <label title="Your name"><span class="icon"></span>Name <input placeholder="Mole"></label>
        <p><a>Home</a> · 12</p><p translate="no">Cosweep</p>
    """
    found = ["Press <kbd>F</kbd> or {kbd2}.", "Your name", "Name", "Mole", "Home"]
    assert list(markup.sentences(page)) == found
