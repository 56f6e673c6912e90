"""Editing an export and hashing it again, as anyone who has one can."""

import json
from pathlib import Path

from support.pages import blocks

_VERIFIER = {}
for block in blocks("docs/log-format.md", "python"):
    exec(block, _VERIFIER)


def records(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


def forge(path, lines):
    """Write the records with a sound chain."""
    header, *entries = lines
    previous = "0" * 64
    for entry in entries:
        fields, entry["digest"], _ = _VERIFIER["chained"](entry)
        entry["hash"] = previous = _VERIFIER["digest"](previous, *fields, entry["digest"])
    header["receipt"] = f"{len(entries)}-{previous[:32]}"
    Path(path).write_text("".join(_VERIFIER["stored"](one) + "\n" for one in lines), "utf-8")
