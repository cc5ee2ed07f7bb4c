"""Bundles mean what their modules meant. Node runs them here, and the browser tests in a page."""

import subprocess

import pytest

from cosweep.web.assets import current_assets
from cosweep.web.bundler import CannotBundle, bundle_script, bundle_styles
from tests.support.needs import program


def encoded(files):
    return {name: text.encode() for name, text in files.items()}


def run(folder, files):
    (folder / "package.json").write_text('{"type": "module"}')
    for name in files:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(bundle_script(encoded(files), name))
    node = program("node", "run scripts/test, which fetches it")
    done = subprocess.run([node, folder / "main.js"], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_every_form_of_import_and_export_keeps_its_meaning(tmp_path):
    files = {
        "lib/a.js": "/** A. */\nexport const a = 1;\nexport async function f() {}\n"
        "export class C {}\nconst b = 2;\nexport { b as two };\n",
        "lib/b.js": 'export { a as one } from "./a.js";\n',
        "noisy.js": 'console.log("first");\n',
        "main.js": 'import "./noisy.js";\nimport {\n  C,\n  two as b,\n} from "./lib/a.js";\n'
        'import * as all from "./lib/b.js";\nconsole.log(C.name, b, all.one);\n',
    }
    assert run(tmp_path, files) == ["first", "C", "2", "1"]


def test_a_module_runs_once_though_a_lazy_bundle_carries_it_too(tmp_path):
    files = {
        "list.js": "export const list = [];\n",
        "lib/late.js": 'import { list } from "../list.js";\nexport const n = list.push("late");\n',
        "main.js": 'import { list } from "./list.js";\nlist.push("early");\n'
        'console.log((await import("./lib/late.js")).n, ...list);\n',
    }
    assert '"late"' not in bundle_script(encoded(files), "main.js")
    assert run(tmp_path, files) == ["2", "early", "late"]


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("export let a = 1;", "export let"),
        ("export default 1;", "export default"),
        ('export * from "./main.js";', r"export \*"),
        ("const a = import.meta.url;", "import.meta"),
        ('import "./main.js";', "import each other"),
        ('import "./absent.js";', "absent.js, which does not exist"),
    ],
)
def test_what_a_bundle_would_change_is_refused_by_name(source, named):
    with pytest.raises(CannotBundle, match=named):
        bundle_script(encoded({"main.js": source}), "main.js")


def test_stylesheets_are_joined_in_order_with_their_pictures_inside():
    files = {"css/a.css": '/* A. */\na { mask: url("../i.svg") }', "b.css": "b {}", "i.svg": '<"#>'}
    joined = bundle_styles(encoded(files), ["b.css", "css/a.css"])
    assert joined == 'b {}a { mask: url("data:image/svg+xml,%3C%22%23%3E") }'


async def test_every_module_of_the_pages_can_be_bundled():
    sources = (await current_assets()).sources
    bundles = [bundle_script(sources, name) for name in sources if name.endswith(".js")]
    assert len(bundles) > 50


async def test_no_stylesheet_is_served_with_a_colour_that_older_safari_cannot_read():
    sources = (await current_assets()).sources
    sheets = [name for name in sources if name.endswith(".css")]
    assert [name for name in sheets if "light-dark(" in bundle_styles(sources, [name])] == []
