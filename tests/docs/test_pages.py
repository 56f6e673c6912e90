import re

import pytest
from support.commands import every_command
from support.pages import ROOT, blocks, read, require_current

from fudgelog.core import Campaign

PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]
REFERENCE = """# Commands

This page is generated from `--help` by `make docs`.

- Results go to standard output, and messages to standard error. `NO_COLOR` is honoured.
- `--json` prints one object on one line. A command that writes includes `seq`, its entry's number.
- The exit status is 0 when done (a failed roll is done), 1 when refused, 2 for wrong usage, 3 for
  a damaged log and 130 after Ctrl-C. A refusal writes nothing.
- Where a command acts on several characters, NAME may be `party`, `Thug*`, `Thug 1-3` or `Zoë,Odo`.
- [Typing](typing.md) has the shorter ways to say things.
"""


def test_the_command_reference_is_what_help_says(program):
    text = REFERENCE
    for words in [(), *dict(every_command())]:
        text += f"\n## {' '.join(('fudge', *words))}\n\n```\n{program([*words, '--help']).out}```\n"
    require_current("docs/commands.md", text, masked=str.split)


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_python_in_a_page_runs(folder, page):
    assert blocks(page, "python")
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    with Campaign(next(folder.glob("*.fudge"))) as campaign:
        assert campaign.verify().entries > 2


def test_the_format_page_is_enough_to_write_a_verifier(program):
    program("demo")
    program("note 'ünïcode \u2028 \x7f'")
    program("export jsonl --players -o demo.jsonl")
    names = {}
    for block in blocks("docs/log-format.md", "python"):
        exec(block, names)
    assert names["receipt_of_campaign"]("demo.fudge") == program.json("receipt")["receipt"]
    assert names["receipt_of_export"]("demo.jsonl") == program.json("receipt")["receipt"]


def test_the_format_page_names_every_event():
    from fudgelog.events._codec import EVENT_TYPES

    assert [name for name in EVENT_TYPES if f"`{name}`" not in read("docs/log-format.md")] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", read(page), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [one for one in targets if not ((ROOT / page).parent / one).exists()] == []
    assert page == "README.md" or f"({page})" in read("README.md")
