"""The fonts that a browser under test may see, so that a layout is the same on every machine.

Only Linux's browsers find their fonts through fontconfig. Elsewhere they keep the system's.
"""

import contextlib
import sys
import tempfile
from pathlib import Path

from tests.support.needs import ROOT, missing

# Tests use the widest font that visitors commonly have, and screenshots the pages' first choice.
WIDEST, PREFERRED = "DejaVu Sans", "Inter"

_FOLDERS = (ROOT / ".tools/debian/usr/share/fonts", Path("/usr/share/fonts"))
# DejaVu has Arabic and Cyrillic. Noto adds Chinese, Japanese, Korean and emoji.
_FILES = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf")
_FILES += ("NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc", "NotoColorEmoji.ttf")
_INTER = tuple(f"Inter-{w}.otf" for w in ("Regular", "Medium", "SemiBold", "Bold", "ExtraBold"))
_CONFIG = """<fontconfig>
  <dir>{folder}/fonts</dir>
  <cachedir>{folder}/cache</cachedir>
  <alias><family>monospace</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>
  <match><edit name="family" mode="append_last"><string>{family}</string></edit></match>
</fontconfig>"""


@contextlib.contextmanager
def only_fonts(family=WIDEST):
    """Gives the variables to add to a browser's environment."""
    if sys.platform != "linux":
        yield {}
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "fonts").mkdir()
        for file in _FILES + (_INTER if family == PREFERRED else ()):
            (folder / "fonts" / file).symlink_to(_find(file))
        (folder / "fonts.conf").write_text(_CONFIG.format(folder=folder, family=family))
        yield {"FONTCONFIG_FILE": str(folder / "fonts.conf")}


def _find(file):
    found = (path for folder in _FOLDERS for path in folder.rglob(file))
    return next(found, None) or missing(f"the font {file} is absent: run scripts/test")
