"""Writes the template, and brings each catalogue up to it. `CODE ...` starts new languages."""

import sys

from babel import Locale
from babel.messages import Catalog
from babel.messages.pofile import read_po

from scripts.catalogues import checks, template

sentences = template.build()
(template.FOLDER / "template.pot").write_bytes(template.written(sentences))

for code in sys.argv[1:]:
    empty = Catalog(Locale.parse(code, sep="-"), header_comment=f"# Cosweep in {code}.")
    with (template.FOLDER / f"{code}.po").open("xb") as file:
        file.write(template.written(empty))

for path in sorted(template.FOLDER.glob("*.po")):
    with path.open("rb") as source:
        catalogue = read_po(source)
    catalogue.update(sentences, no_fuzzy_matching=True)
    path.write_bytes(template.written(catalogue))
    missing = sum(1 for message in catalogue if message.id and not any(message.string or ""))
    print(f"{path.stem}: {missing} of {len(sentences)} sentences to translate")
    for fault in checks.faults(catalogue, path.stem):
        print(fault)
