"""The OpenAPI document is valid, names every route, and fits what the server really sends."""

import httpx
import jsonschema
import openapi_spec_validator
import pytest

from cosweep.web import openapi
from cosweep.web.app import create_app
from cosweep.web.config import Config
from tests.support.diggers import digger
from tests.support.peers import Game

PRIVATE = {"POST /api/qr"}  # for Cosweep's own pages
LAYOUT = "*..*\n....\n....\n*..*\n"


@pytest.fixture(scope="module")
def document(server):
    return httpx.get(f"{server.url}/api/openapi.json").raise_for_status().json()


@pytest.fixture(scope="module")
def check(document):
    """Validates more strictly than a client should: a field that is not described fails."""
    schemas = {
        name: schema | ({"additionalProperties": False} if "properties" in schema else {})
        for name, schema in document["components"]["schemas"].items()
    }

    def check(value, schema):
        if isinstance(schema, str):
            schema = schemas[schema]
        whole = schema | {"components": {"schemas": schemas}}
        jsonschema.Draft202012Validator(whole).validate(value)

    return check


def test_a_standard_validator_accepts_it(document, server):
    openapi_spec_validator.validate(document, cls=openapi_spec_validator.OpenAPIV31SpecValidator)
    assert document["servers"] == [{"url": server.url}]


def test_every_route_of_the_api_is_described_and_nothing_else(document):
    routes = {" ".join(route) for route in openapi.methods_and_paths(create_app(Config()).routes)}
    described = {
        f"{method.upper()} {path}" for path, item in document["paths"].items() for method in item
    }
    assert described == set(openapi.OPERATIONS) <= routes
    assert {route for route in routes if " /api/" in route} - described == PRIVATE


async def test_real_replies_and_messages_fit(document, check, server, visit):
    async with httpx.AsyncClient(base_url=server.url) as client:

        async def call(method, path, values=(), **request):
            reply = await client.request(method, path.format_map(dict(values)), **request)
            responses = document["paths"][path][method]["responses"]
            content = responses.get(str(reply.status_code), responses["default"])["content"]
            if reply.headers["content-type"] == "application/json":
                check(reply.json(), content["application/json"]["schema"])
            else:
                assert "application/json" not in content
            return reply

        settings = {"layout": LAYOUT, "first_click": "any", "public": True, "audience": "advise"}
        check(settings, "Settings")
        game = (await call("post", "/api/games", json=settings)).json()
        assert (await call("post", "/api/games", json={"rows": 0})).status_code == 400
        assert (await call("post", "/api/boards", content=LAYOUT)).status_code == 200

        host = await Game(visit, game).host(recap=True)
        watcher = await Game(visit, game).watcher()
        await host.reveal(1, 1)
        await watcher.say("vote", kind="dig", row=1, col=2, deal=host["deal"])
        await watcher.hears("votes")
        await host.ask("say", text="Here goes")
        await host.ask("hint")
        assert await host.reveal(9, 9) == "out_of_bounds"
        await host.flag(3, 3)
        await host.reveal(0, 0)
        await host.hears("recap")

        values = {"game": game["id"], "round": 1, "move": 0, "form": "txt"}
        values |= {"date": "today", "difficulty": "beginner"}
        for path, item in document["paths"].items():
            if "get" in item:
                assert (await call("get", path, values)).status_code == 200, path

    for message in host.messages + watcher.messages:
        check(message, "ServerMessage")
    check({"type": "reveal", "id": 1, "row": 0, "col": 0}, "ClientMessage")
    with pytest.raises(jsonschema.ValidationError):
        check({"type": "reveal", "id": 1, "row": "A"}, "ClientMessage")

    in_world = await digger(visit)
    await in_world.say("survey", on=True)
    await in_world.ask("find")
    for kind in ("tile", "me", "overview"):
        await in_world.hears(kind)
    for message in in_world.messages:
        check(message, "WorldServerMessage")
