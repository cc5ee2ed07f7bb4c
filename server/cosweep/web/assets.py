"""The files that pages load: bundled, compressed, and at addresses that change when they do."""

import asyncio
import base64
import gzip
import hashlib
import os
import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cosweep.web import bundler, languages

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the files inside the package; a checkout keeps them at its root.
STATIC = _PACKAGE / "static" if (_PACKAGE / "static").is_dir() else _PACKAGE.parents[1] / "static"

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; frame-src 'self'; base-uri 'self'; form-action 'self'"
)
# What one page may do besides: read Twitch's chat, or take the <style> that OBS adds as Custom CSS.
_ALSO_ALLOWED = {
    "game.html": {"connect-src": "wss://irc-ws.chat.twitch.tv"},
    "overlay.html": {"style-src": "'unsafe-inline'"},
    "world_overlay.html": {"style-src": "'unsafe-inline'"},
}
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # a game's address is enough to watch it
    "Cache-Control": "no-cache",
}
_FOR_GOOD = "public, max-age=31536000, immutable"
# Not from the system's table of types, which some systems have wrong.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
    ".json": "application/json",
    ".po": "text/plain",
    ".pot": "text/plain",
}
SECONDS_BETWEEN_SCANS = 2

# A thread of its own, so that asking for every file at once keeps no game from the shared ones.
_builder = ThreadPoolExecutor(1)

_STYLESHEET = re.compile(r'[ \t]*<link rel="stylesheet" href="static/([^"]+)">\n')
_ADDRESS = re.compile(r'\b(src|href)="static/')


class Assets:
    """One version of static/. A page's stylesheets are served as one, named `PAGE.html.css`."""

    def __init__(self, sources: bundler.Sources) -> None:
        self.sources = sources
        digest = hashlib.sha256(Path(bundler.__file__).read_bytes())
        for name, content in sorted(sources.items()):
            digest.update(b"%b %d %b" % (name.encode(), len(content), content))
        self.version = digest.hexdigest()[:12]
        self.languages = languages.translated(sources)
        codes = (*self.languages, *languages.TEST_LANGUAGES)
        self._catalogues = {f"languages/{code}.json": code for code in codes}
        self._built: dict[str, asyncio.Future[tuple[bytes, bytes]]] = {}
        self._pages: dict[str, str] = {}

    def page(self, name: str) -> str:
        """A page with its head, in which each `{{blank}}` is still to be filled."""
        if name not in self._pages:
            self._pages[name] = self._build_page(name)
        return self._pages[name]

    def page_headers(self, name: str) -> dict[str, str]:
        """The policy lets a page run its one inline script, and no other."""
        digest = base64.b64encode(hashlib.sha256(self._inline_script().encode()).digest()).decode()
        policy, added = POLICY, {"script-src": f"'sha256-{digest}'"} | _ALSO_ALLOWED.get(name, {})
        for directive, source in added.items():
            policy = policy.replace(f"{directive} 'self'", f"{directive} 'self' {source}")
        return HEADERS | {"Content-Security-Policy": policy}

    def has(self, name: str) -> bool:
        source = name.removesuffix(".css") if name.endswith(".html.css") else name
        return source in self.sources or name in self._catalogues

    async def built(self, name: str) -> tuple[bytes, bytes]:
        """A file as pages load it, plain and gzipped."""
        if name not in self._built:
            loop = asyncio.get_running_loop()
            self._built[name] = loop.run_in_executor(_builder, self._build, name)
        building = self._built[name]
        return building.result() if building.done() else await asyncio.shield(building)

    def _build(self, name: str) -> tuple[bytes, bytes]:
        if name.endswith(".js"):
            content = bundler.bundle_script(self.sources, name, self.version).encode()
        elif name in self._catalogues:
            content = languages.page_catalogue(self.sources, self._catalogues[name])
        elif name.endswith(".html.css"):
            sheets = _STYLESHEET.findall(self._markup(name.removesuffix(".css")))
            content = bundler.bundle_styles(self.sources, sheets).encode()
        else:
            content = self.sources[name]
        return content, gzip.compress(content, mtime=0)

    def _build_page(self, name: str) -> str:
        markup = self._markup(name)
        first = _STYLESHEET.search(markup)
        assert first is not None
        link = f'<link rel="stylesheet" href="static/{name}.css">\n'
        markup = markup[: first.start()] + link + _STYLESHEET.sub("", markup[first.end() :])
        markup = _ADDRESS.sub(rf'\1="static/v/{self.version}/', markup)
        return markup.replace("<!-- early scripts -->", self._inline_script())

    def _inline_script(self) -> str:
        names = ("js/net/early_socket.js", "js/shared/early_language.js")
        return "".join(bundler.plain_script(self.sources, name) for name in names)

    def _markup(self, name: str) -> str:
        page = self.sources[name].replace(b"<!-- head.html -->", self.sources["head.html"])
        return page.decode().replace("\r\n", "\n")


class Folder:
    """Reads the files again after they change, so that an edit shows on the next reload."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamps: dict[str, int] = {}
        self._assets = Assets({})
        self._scan_after = 0.0

    async def assets(self) -> Assets:
        if time.monotonic() >= self._scan_after:
            self._scan_after = time.monotonic() + SECONDS_BETWEEN_SCANS
            if self._stamps:
                await asyncio.to_thread(self._scan)
            else:  # Not on a thread, or those who came meanwhile would find no files.
                self._scan()
        return self._assets

    def _scan(self) -> None:
        stamps = dict(_stamps(str(self._path), ""))
        if stamps != self._stamps:
            files = {name: (self._path / name).read_bytes() for name in stamps}
            self._assets, self._stamps = Assets(files), stamps


def _stamps(folder: str, prefix: str) -> Iterator[tuple[str, int]]:
    """Each file's name and time of change. A page waits for this, and pathlib is slow at it."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir():
                yield from _stamps(entry.path, f"{prefix}{entry.name}/")
            elif entry.name.endswith(tuple(_TYPES)) and not entry.name.startswith("."):
                yield prefix + entry.name, entry.stat().st_mtime_ns


current_assets = Folder(STATIC).assets


async def versioned_file(request: Request) -> Response:
    assets, name = await current_assets(), request.path_params["name"]
    if not assets.has(name):
        raise HTTPException(404)
    content, gzipped = await assets.built(name)
    # During an upgrade another version is asked for. It gets this one, which must not be kept.
    kept = _FOR_GOOD if request.path_params["version"] == assets.version else "no-store"
    headers = HEADERS | {"Cache-Control": kept}
    if "gzip" in request.headers.get("accept-encoding", ""):
        content = gzipped
        headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(content, 200, headers, _TYPES[PurePosixPath(name).suffix])


async def source_file(request: Request) -> Response:
    assets, name = await current_assets(), request.path_params["name"]
    if name not in assets.sources:
        raise HTTPException(404)
    headers = HEADERS | {"ETag": f'W/"{assets.version}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(None, 304, headers)
    return Response(assets.sources[name], 200, headers, _TYPES[PurePosixPath(name).suffix])


async def version(_: Request) -> Response:
    return Response((await current_assets()).version, 200, HEADERS, "text/plain")


ROUTES = [
    Route("/static/version", version),
    Route("/static/v/{version}/{name:path}", versioned_file),
    Route("/static/{name:path}", source_file),
]
