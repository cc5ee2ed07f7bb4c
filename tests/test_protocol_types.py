"""The pages' types are the protocol's."""

import msgspec

from cosweep.protocol import server
from scripts.protocol_types import TARGET, declarations


def test_the_pages_types_are_up_to_date():
    assert TARGET.read_text("utf-8") == declarations(), "run scripts/protocol_types.py"


def test_a_new_struct_is_declared_without_being_listed(monkeypatch):
    fields = [("rings", list[int | None]), ("loud", bool | msgspec.UnsetType, msgspec.UNSET)]
    bell = msgspec.defstruct("Bell", fields, tag="bell", module=server.__name__)
    monkeypatch.setattr(server, "Bell", bell, raising=False)
    expected = 'Bell = {\n  type: "bell";\n  rings: (number | null)[];\n  loud?: boolean;\n}'
    assert expected in declarations()
