"""The pages under docs/, and their code blocks."""

import os
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def read(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", read(page), re.DOTALL | re.MULTILINE)


def require_current(page, text, masked=str):
    """A generated page must be what would be generated now. `make docs` rewrites it."""
    if os.environ.get("REWRITE") and masked(read(page)) != masked(text):
        (ROOT / page).write_text(text, "utf-8")
    assert masked(read(page)) == masked(text), f"{page} is out of date: run `make docs`"
