"""Plugins that are really installed, as the program meets them."""

import json
import sys
import tomllib

import pytest
from support.plugin_kit import ROOT, fudge_with, install, plugin, python

from fudgelog.core import Campaign
from fudgelog.core.commands import EnablePlugin

BONUS = """
from fudgelog.core import hookimpl
from fudgelog.events import Modifier

@hookimpl
def roll_modifiers():
    return [Modifier(__name__, 1)]
"""
TELLTALE = "import pathlib\npathlib.Path('imported').touch()\n"
GUNFIGHT = """
plugins enable ammunition
plugins enable feint
plugins enable six-sided
rule dice=4d6 magazine=1
add Ada --skill Pistol=Good
add Bo --skill Brawling=Fair
add Cy --skill Brawling=Fair
equip Ada Pistol --kind firearm
fight start party
attack Ada Cy
feint Bo Cy
round --dice Ada=1111 --dice Bo=6634 --dice Cy=3434
reload Ada --quick --dice 1234
"""
EXAMPLES = ("ammunition", "feint", "six-sided")


def install_package(site, folder):
    """Install a one-module package by what its own pyproject.toml says."""
    project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))
    [(name, module)] = project["project"]["entry-points"]["fudgelog"].items()
    assert project["tool"]["setuptools"]["py-modules"] == [module]
    assert "dependencies" not in project["project"]
    install(site, name, (folder / f"{module}.py").read_text("utf-8"), module=module)


def listing(site):
    found = json.loads(fudge_with([site], "plugins --json").stdout)["plugins"]
    return {one["name"]: one for one in found}


def test_one_that_fails_to_import_is_named_and_the_others_load(fudge, folder):
    site = folder / "site"
    install(site, "bad", "import no_such_module")
    install(site, "garbled", "def (")
    install(site, "good", BONUS, version="2.5")
    listed = listing(site)
    assert "no_such_module" in listed["bad"]["problem"]
    assert "SyntaxError" in listed["garbled"]["problem"]
    good = listed["good"]
    assert (good["version"], good["state"], good["hooks"]) == (
        "2.5",
        "disabled",
        ["roll_modifiers"],
    )

    before = fudge("receipt").out
    assert "plugin bad " in fudge_with([site], "plugins enable bad", status=1).stderr
    assert fudge("receipt").out == before
    script = "plugins enable good\nadd Ada\nroll Ada Luck"
    assert "pkg_good +1" in fudge_with([site], "run -", stdin=script).stdout


def test_two_packages_with_one_name_are_both_named(folder):
    site = folder / "site"
    install(site, "twin", BONUS, package="castor")
    install(site, "twin", BONUS, package="pollux")
    install(site, "armor", BONUS, package="plate")
    listed = listing(site)
    assert "castor and pollux" in listed["twin"]["problem"]
    assert "fudgelog and plate" in listed["armor@plate"]["problem"]
    assert (listed["armor"]["state"], listed["armor"]["bundled"]) == ("enabled", True)


def test_the_order_of_discovery_does_not_count(fudge, folder):
    sites = [folder / "a", folder / "b"]
    for site in sites:
        install(site, site.name, BONUS)
    script = "plugins enable b\nplugins enable a\nadd Ada\nroll Ada Luck"
    assert "pkg_a +1, pkg_b +1" in fudge_with(sites, "run -", stdin=script).stdout
    assert "pkg_a +1, pkg_b +1" in fudge_with(sites[::-1], "roll Ada Luck").stdout


def test_one_that_is_not_enabled_is_imported_only_by_the_list(fudge, folder):
    site = folder / "site"
    install(site, "idle", TELLTALE)
    lines = "add Ada\nroll Ada Luck\nundo\nshow\nlog\nverify\nhelp\nexport jsonl\nplugins new mine"
    assert "Verified" in fudge_with([site], "play", stdin=lines).stdout
    assert not (folder / "imported").exists()
    assert listing(site)["idle"]["state"] == "disabled"
    assert (folder / "imported").exists()


@pytest.mark.parametrize("name", ["telltale", "telltale:anything", "telltale.py"])
def test_a_campaign_file_can_not_name_code_to_import(program, folder, monkeypatch, name):
    (folder / "telltale.py").write_text(TELLTALE)
    monkeypatch.syspath_prepend(folder)
    with Campaign.create("test.fudge", plugins={name: plugin()}) as campaign:
        campaign.execute(EnablePlugin(name))

    for line in ("show", "log", "verify", "plugins", "--help", "export jsonl"):
        program(line)
    program.refused("add Ada", name, "not installed")
    assert "telltale" not in sys.modules and not (folder / "imported").exists()


def test_a_campaign_outlives_the_examples(fudge, folder):
    site = folder / "site"
    for name in EXAMPLES:
        install_package(site, ROOT / "examples" / name)
    fudge_with([site], "run -", stdin=GUNFIGHT)
    prompt = fudge_with([site], "play", stdin="help\nfeint Bo Cy\nshow --json").stdout
    assert "Fill the gun in hand" in prompt and "Bo tries a feint on Cy" in prompt
    shown, log = json.loads(prompt.splitlines()[-1]), fudge_with([site], "log").stdout
    assert shown["characters"][0]["extras"] == ["Pistol: 1 shot left"]

    # The tests' own process has none of them installed.
    without = fudge.json("show")
    shown["characters"][0]["extras"] = []
    assert without | {"unavailable": []} == shown
    assert all(name in str(without["unavailable"]) for name in EXAMPLES)
    assert fudge("log").out == log and "Ada's Pistol has no shots left" in log
    fudge("export jsonl -o out.jsonl")
    assert "ammunition.fired" in (folder / "out.jsonl").read_text("utf-8")
    fudge("export csv -o out")
    assert "ammunition,fired,Ada's Pistol" in (folder / "out/plugin_events.csv").read_text("utf-8")
    assert "Verified" in fudge("verify").out and "Verified" in fudge("verify out.jsonl").out
    assert "Ada" in fudge("undo 2").out
    fudge.refused("reload Ada", "ammunition", "not installed")
    for name in EXAMPLES:
        fudge.refused("round", name, "not installed")
        fudge(f"plugins disable {name}")
    assert "off balance -2" in fudge("round").out


def test_a_new_plugin_passes_its_test_and_can_be_enabled(fudge, folder):
    fudge("plugins new my-rule")
    install_package(folder / "site", folder / "my-rule")
    assert "1 passed" in python([], "-m", "pytest", "-q", "my-rule").stdout
    assert "my-rule" in fudge_with([folder / "site"], "plugins enable my-rule").stdout


@pytest.mark.parametrize(
    ("name", "words"), [("My Rule", "can't name"), ("armor", "bundled"), ("taken", "exists")]
)
def test_a_new_plugin_needs_a_free_name(program, folder, name, words):
    (folder / "taken").mkdir()
    assert words in program(["plugins", "new", name], status=1).err
    assert [path.name for path in folder.rglob("*")] == ["taken"]
