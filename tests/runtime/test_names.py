"""What is kept of a name."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cosweep.runtime.names import clean_name

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"


@pytest.mark.parametrize(
    "name", [PERSIAN, f"Isla {SCOTLAND}", SCOTLAND, "👩\u200d🚀", "❤\ufe0f", "Zoe\u0308", "⠁⠙⠁"]
)
def test_spelling_stays(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "name",
    [
        *(
            "\u3164",
            "\u2800\u2800",
            "\u115f\u1160",
            "\uffa0 \u3164",
            "\u200c",
            "\u3164\u200d\u3164",
        ),
        *(
            "\ufe0f",
            "\u034f",
            "\u17b4",
            "\u200b\u2060",
            "\U000e0041",
            "\u2065",
            "\u3164" * 24 + "A",
        ),
    ],
)
def test_a_name_that_would_show_nothing_comes_out_empty(name):
    assert clean_name(name) == ""


def test_tags_that_spell_no_flag_go():
    assert clean_name("Ada\U000e0068\U000e0069\U000e007f") == "Ada"
    assert clean_name("x" * 21 + SCOTLAND) == "x" * 21 + "\U0001f3f4"


@given(st.text() | st.lists(st.sampled_from([*SCOTLAND, *"a \u200c\u3164\u202e"])).map("".join))
def test_a_clean_name_is_short_and_cannot_turn_the_text_around_it(name):
    cleaned = clean_name(name)
    assert len(cleaned) <= 24
    assert not set(cleaned) & set("\n\x1b\u202e\u2066")
    assert cleaned == cleaned.strip()
