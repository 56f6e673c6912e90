"""Each scenario is a script in which `#= JSON` gives keys of the result of the line above it."""

import json
from pathlib import Path

import pytest
from support.expectations import narrowed

SCENARIOS = sorted((Path(__file__).parent / "scenarios").glob("*.txt"))


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_a_scenario_gives_its_results(fudge, scenario):
    results = map(json.loads, fudge(["run", "--json", scenario]).out.splitlines())
    checked = 0
    for number, line in enumerate(scenario.read_text("utf-8").splitlines(), 1):
        if line and not line.startswith("#"):
            result = next(results)
        elif line.startswith("#="):
            expected = json.loads(line[2:])
            assert narrowed(result, expected) == expected, f"line {number}"
            checked += 1
    assert checked
    assert next(results, None) is None
    fudge("verify")
