"""Hints about installing a plugin fit the way in which fudgelog itself was installed."""

import sys

import pytest

from fudgelog.core import Campaign
from fudgelog.core.commands import EnablePlugin

RECEIPT = """[tool]
requirements = [
    { name = "fudgelog", git = "https://example.org/fudgelog?rev=v2" },
    { name = "fudgelog-mine", editable = "/my rules/mine" },
    { name = "fudgelog-feint", specifier = ">=1" },
]
"""
UV = (
    'uv tool install "git+https://example.org/fudgelog@v2" '
    '--with-editable "/my rules/mine" --with "fudgelog-feint>=1"'
)


@pytest.mark.parametrize(
    ("mark", "text", "develop", "add"),
    [
        ("pyvenv.cfg", "", "pip install -e", "pip install"),
        ("pipx_metadata.json", "{}", "pipx inject fudgelog -e", "pipx inject fudgelog"),
        ("uv-receipt.toml", RECEIPT, f"{UV} --with-editable", f"{UV} --with"),
        ("uv-receipt.toml", "[", "install SOURCE --with-editable", "uv tool install SOURCE --with"),
    ],
)
def test_the_hints_name_the_installer(fudge, folder, monkeypatch, mark, text, develop, add):
    with Campaign(folder / "test.fudge", plugins={"gone": object()}) as campaign:
        campaign.execute(EnablePlugin("gone"))
    (folder / "my rules").mkdir()
    (folder / mark).write_text(text)
    monkeypatch.setattr(sys, "prefix", str(folder))
    assert f'{develop} "{folder / "my rules/feint"}"' in fudge('plugins new "my rules/feint"').out
    fudge.refused("add Ada", f"`{add} PACKAGE`")
