"""Choosing a language, and changing it in the middle of things."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

REMEMBERED = """localStorage["cosweep:language"] = '"ja"';"""


@pytest.mark.parametrize(
    ("query", "script", "locale", "lang", "direction"),
    [
        ("", None, "pt-PT", "pt-BR", "ltr"),
        ("", None, "sv-SE", "en", "ltr"),
        ("?lang=xx", REMEMBERED, "de-AT", "ja", "ltr"),
        ("?lang=ar", REMEMBERED, "de-AT", "ar", "rtl"),
    ],
)
async def test_the_address_outranks_a_choice_and_a_choice_the_browser(
    server, visit, query, script, locale, lang, direction
):
    tab = await visit(f"{server.url}/{query}", script=script, locale=locale)
    await expect(tab["#language"]).to_have_value(lang)
    await expect(tab["html"]).to_have_attribute("lang", lang)
    await expect(tab["html"]).to_have_attribute("dir", direction)
    loaded = await tab.page.evaluate("performance.getEntries().map(({name}) => name)")
    catalogues = [name.rpartition("/")[2] for name in loaded if "/languages/" in name]
    assert catalogues == ([] if lang == "en" else [f"{lang}.json"])


async def test_the_picker_keeps_the_seat_and_a_half_typed_line(game, host, teammate):
    await teammate(game.play_url)
    await host["#chat-text"].fill("half a li")
    await host["#language"].select_option("de")
    await expect(host["html"]).to_have_attribute("lang", "de")
    await expect(host["#hint"]).not_to_contain_text("Hint")
    await expect(host["#chat-text"]).to_have_value("half a li")
    assert len(await host.sent("hello")) == 1
    await host.page.reload()
    await expect(host["html"]).to_have_attribute("lang", "de")
    await host["#language"].select_option("en")
    await host.sees("#hint", "Hint")


async def test_a_catalogue_that_does_not_load_leaves_the_page_in_english(server, visit):
    tab = await visit(f"{server.url}/")
    tab.expect_error("Failed to load")
    await tab.page.route("**/languages/*", lambda route: route.abort())
    await tab.page.goto(f"{server.url}/nowhere?lang=de")
    await expect(tab["h1"]).to_be_visible()
    await expect(tab["h1"]).to_have_text("There is nothing here")
