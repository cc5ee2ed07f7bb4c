"""Joins an ES module and all that it imports into one script, and stylesheets into one.

Over HTTP/1.1 a browser fetches six files a round trip, so a hundred modules would take seconds
however early they were announced. This is no JavaScript parser: it relies on Biome, which starts
each import and export on its own line, and it refuses the forms that it cannot keep the meaning of.
A template literal that spans lines loses its indentation.
"""

import json
import posixpath
import re
from collections.abc import Mapping
from urllib.parse import quote

Sources = Mapping[str, bytes]
"""The pages' files, by their paths under static/."""

# Comments that begin a line, and indentation: a tenth of a page's download.
_UNNEEDED = re.compile(r"^[ \t]*(?:/\*\*.*?\*/\n?|// [^\n]*\n)|^[ \t]+", re.M | re.S)
_IMPORT = re.compile(
    r'^(import|export) (?:(\{[^}]*\}|\* as \w+|\w+) from )?"([^"]+)"(?: with \{[^}]*\})?;', re.M
)
_LAZY_IMPORT = re.compile(r'\bimport\(\s*"(\.[^"]+)",?\s*\)')
_DECLARATION = re.compile(r"^export ((?:async )?function\*?|class|const) ([\w$]+)", re.M)
_EXPORT_LIST = re.compile(r"^export (\{[^}]*\});", re.M)
_UNSUPPORTED = re.compile(r"^(?:import|export)[ {].*|\bimport\.meta\b", re.M)
_CSS_COMMENT = re.compile(r"^[ \t]*/\*.*?\*/\n?", re.M | re.S)
_HTML_COMMENT = re.compile(r"<!--.*?-->", re.S)
_INDENT = re.compile(r"^[ \t]+", re.M)
_CSS_PICTURE = re.compile(r'url\("(\.[^"]+\.svg)"\)')
_COLOUR = r"((?:[^(),]|\([^()]*\))+)"
_LIGHT_DARK = re.compile(rf"light-dark\({_COLOUR},{_COLOUR}\)")

# A page's scripts share one table of modules, so each runs once however many bundles carry it.
# A browser remembers that an import failed, so another try needs another address.
# The first line has Chrome compile it all at once, and not while the first snapshot waits.
# The second tells shared/upgrade.js, in a page that may be older than this script.
_LOADER = """\
//# allFunctionsCalledOnLoad
globalThis.dispatchEvent?.(new CustomEvent("version", { detail: %s }));
const $modules = (globalThis.$modules ??= { code: {}, exports: {}, failures: 0 });
const $require = (name) => ($modules.exports[name] ??= $modules.code[name]());
const $import = async (name) => {
  const address = new URL(%s + name, import.meta.url);
  if ($modules.failures) address.search = $modules.failures;
  try {
    if (!$modules.code[name]) await import(address);
  } catch (error) {
    $modules.failures++;
    throw error;
  }
  return $require(name);
};
"""


class CannotBundle(Exception):
    """A module is written in a way that would change its meaning in a bundle."""


def bundle_script(sources: Sources, entry: str, version: str = "") -> str:
    """The script to serve at `entry`'s own path. Its `import()`s fetch other such scripts."""
    bodies: dict[str, str] = {}

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise CannotBundle(f"These import each other: {' > '.join((*importers, name))}.")
        if name in bodies:
            return
        if name not in sources:
            raise CannotBundle(f"{importers[-1]} imports {name}, which does not exist.")
        kind = posixpath.splitext(name)[1]
        wrap = {".css": _style_module, ".html": _markup_module}.get(kind, _module)
        body, imports = wrap(sources, name)
        for imported in imports:
            add(imported, (*importers, name))
        bodies[name] = body

    add(entry, ())
    modules = (
        f'$modules.code["{n}"] ??= async () => {{\n{body}}};\n' for n, body in bodies.items()
    )
    loader = _LOADER % (json.dumps(version), json.dumps("../" * entry.count("/")))
    return "".join([loader, *modules, f'await $require("{entry}");\n'])


def plain_script(sources: Sources, name: str) -> str:
    """A script that imports nothing, fit to stand inside a page."""
    return _UNNEEDED.sub("", _text(sources, name))


def bundle_styles(sources: Sources, names: list[str]) -> str:
    """The stylesheets in order, with their pictures inside."""
    return "".join(_styles(sources, name) for name in names)


def _styles(sources: Sources, name: str) -> str:
    def inline(picture: re.Match[str]) -> str:
        content = quote(sources[_resolve(name, picture[1])], safe=" =/:,")
        return f'url("data:image/svg+xml,{content}")'

    styles = _INDENT.sub("", _CSS_COMMENT.sub("", _text(sources, name)))
    styles = _CSS_PICTURE.sub(inline, styles)
    # Safari before 17.5 lacks light-dark(), so it is written with the two switches in base.css.
    return _LIGHT_DARK.sub(r"var(--if-light, \1) var(--if-dark,\2)", styles)


def _style_module(sources: Sources, name: str) -> tuple[str, list[str]]:
    """What `import sheet from "x.css" with { type: "css" }` gives, which few browsers know."""
    fill = f"sheet.replaceSync({json.dumps(_styles(sources, name))});"
    return f"const sheet = new CSSStyleSheet();\n{fill}\nreturn {{ default: sheet }};\n", []


def _markup_module(sources: Sources, name: str) -> tuple[str, list[str]]:
    """What `import markup from "x.html" with { type: "text" }` gives."""
    markup = _INDENT.sub("", _HTML_COMMENT.sub("", _text(sources, name)))
    return f"return {{ default: {json.dumps(markup)} }};\n", []


def _module(sources: Sources, name: str) -> tuple[str, list[str]]:
    """The body of a function that returns the module's exports, and the modules that it needs."""
    imports: list[str] = []
    exports: list[str] = []

    def require(statement: re.Match[str]) -> str:
        keyword, names, path = statement.groups()
        imports.append(_resolve(name, path))
        module = f'await $require("{imports[-1]}")'
        if keyword == "export":
            exports.extend(f"{outer}: ({module}).{inner}" for inner, outer in _pairs(names))
        if keyword == "export" or not names:
            return f"{module};"
        if names.startswith("*"):
            return f"const {names.split()[-1]} = {module};"
        pairs = _pairs(names) if names.startswith("{") else [("default", names)]
        return f"const {{ {', '.join(_property(*pair) for pair in pairs)} }} = {module};"

    def declare(declaration: re.Match[str]) -> str:
        exports.append(declaration[2])
        return f"{declaration[1]} {declaration[2]}"

    def export(listed: re.Match[str]) -> str:
        exports.extend(_property(outer, inner) for inner, outer in _pairs(listed[1]))
        return ""

    body = _IMPORT.sub(require, _UNNEEDED.sub("", _text(sources, name)))
    body = _EXPORT_LIST.sub(export, _DECLARATION.sub(declare, body))
    body = _LAZY_IMPORT.sub(lambda lazy: f'$import("{_resolve(name, lazy[1])}")', body)
    if left := _UNSUPPORTED.search(body):
        raise CannotBundle(f"{name} has `{left[0]}`. Export functions, classes and constants.")
    return f"{body}return {{ {', '.join(exports)} }};\n", imports


def _pairs(names: str) -> list[tuple[str, str]]:
    """`{ a, b as c }` as (a, a) and (b, c)."""
    words = (name.split() for name in names.strip("{}").split(","))
    return [(word[0], word[-1]) for word in words if word]


def _property(key: str, value: str) -> str:
    return key if key == value else f"{key}: {value}"


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _text(sources: Sources, name: str) -> str:
    return sources[name].decode().replace("\r\n", "\n")
