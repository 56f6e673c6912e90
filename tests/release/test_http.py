"""The live table's routes, parameters and keys, and the errors' codes, as one fact a line."""

import ast
import os
from pathlib import Path

import pytest
from support.live import Live

HERE = Path(__file__).parent
# The keys of these are names and the like, or are events and commands, which have their own facts.
DATA = ("attributes", "skills", "ladder", "events", "command", "import", "wounds", "down", "action")
ROLL = {"type": "roll", "who": "Zoë", "trait": "Luck"}
ASKED = {
    "state": None,
    "entries": None,
    "seat": None,
    "seats": None,
    "odds/round?trials=10": None,
    "odds/fight?trials=10": None,
    "odds": ROLL,
    "preview": ROLL,
    "commands": ROLL,
    "commands?seen=x": ROLL,
    "sheets": {"files": [{"name": "bo.txt", "text": "Name: Bo\nSword: Good"}]},
    "branch": {},
}


def keys(path, value):
    if isinstance(value, list):
        yield from (key for item in value for key in keys(f"{path}[]", item))
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from () if key in DATA else keys(f"{path}.{key}", inner)


def http(fudge):
    fudge.script("add Zoë\nadd Odo --npc\nfight start Zoë Odo\nattack Zoë Odo")
    live = Live("test.fudge")
    try:
        client = live.client("narrator")
        yield from (f"serve --json: .{key}" for key in ["url", *live.server.tokens()])
        for path, methods in client.read("openapi.json")["paths"].items():
            for method, operation in methods.items():
                yield (route := f"{method.upper()} {path}")
                yield from (f"{route} {one['in']} {one['name']}" for one in operation["parameters"])
        for route, body in (ASKED | {"claim": {"token": live.token("Zoë")}}).items():
            reply = client.request("GET" if body is None else "POST", f"api/{route}", json=body)
            yield from keys(f"{route} {reply.status_code}: ", reply.json())
    finally:
        live.stop()


def error_codes(fudge):
    for folder in ("core", "plugins", "web"):
        for path in (HERE.parents[1] / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                named = isinstance(node, ast.keyword) and node.arg == "code"
                assigned = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "code"
                if (named or assigned) and isinstance(node.value, ast.Constant):
                    yield node.value.value


@pytest.mark.parametrize("finder", [http, error_codes])
def test_nothing_that_was_released_has_changed(fudge, finder):
    facts, record = set(finder(fudge)), HERE / f"{finder.__name__.replace('_', '-')}.txt"
    recorded = set(record.read_text("utf-8").splitlines())
    assert sorted(recorded - facts) == [], "these were released, and must go on working"
    if os.environ.get("REWRITE"):
        record.write_text("".join(f"{fact}\n" for fact in sorted(facts)), "utf-8")
    else:
        assert sorted(facts - recorded) == [], "record additions with `REWRITE=1 make test`"
