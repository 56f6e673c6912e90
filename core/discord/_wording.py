"""Entries as lines of Discord's Markdown, in which users' text stays text."""

import re
from collections.abc import Callable, Iterator
from textwrap import wrap

from fudgelog import events as e
from fudgelog.events import Entry
from fudgelog.projections import Line, printable

from .._views.revisions import retold
from .._views.view import View

MESSAGE = 2000
"""The most characters that Discord takes in a message."""

# Escaping can double a line, and so can counting it as Discord does.
_LINE = 900
_MARKUP = re.compile(r"[\\*_~`|\[\]<>@]|:(?=\S)|^[-+#]|(?<=\d)\.(?=\s)")
_STYLE = {"heading": "**{}**", "aside": "-# {}"}

Censor = Callable[[str], str]


def length(text: str) -> int:
    """Counting an emoji as two is safe however Discord counts it."""
    return len(text.encode("utf-16-le")) // 2


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def receipt_line(view: View, label: str) -> str:
    return f"-# {label}: `{view.receipt}`"


def entry_lines(view: View, entry: Entry, censor: Censor) -> list[str]:
    """Each fits in a message."""
    lines = [part for line in _told(view, entry) for part in _marked_up(line, censor)]
    if lines:
        aside, first = ("-# ", lines[0][3:]) if lines[0].startswith("-# ") else ("", lines[0])
        lines[0] = f"{aside}`#{entry.origin}` {first}"
    for began in entry.of(e.EpisodeBegan):
        if began.number > 1:
            lines.insert(0, receipt_line(view, f"Receipt for episode {began.number - 1}"))
    return lines


def _told(view: View, entry: Entry) -> Iterator[Line]:
    """A chat can't take back what it has said, so a correction says what now holds."""
    yield from view.tell(entry)
    for revised in entry.of(e.Revised):
        for _, copy in retold(view, revised):
            if copy.events and not copy.of(e.Revised):
                yield Line(f"#{copy.origin} now reads:", "aside")
                yield from view.tell(copy)


def _marked_up(line: Line, censor: Censor) -> Iterator[str]:
    text = censor(printable(line.text))
    if line.cells and text == line.text and len(text) <= _LINE and "\n" not in text:
        who, trait, dice, modifiers, result = line.cells
        # The faces are the engine's own signs, and line up only in a fixed width.
        faces, bracket, typed = dice.rpartition("]")
        thrown = f"`{faces}{bracket}`{typed}{modifiers and ', '}{escaped(modifiers)}"
        yield f"**{escaped(who)}**: {escaped(trait)} {thrown} = **{escaped(result)}**"
        return
    for paragraph in text.split("\n"):
        for piece in wrap(paragraph.strip(), _LINE):
            yield _STYLE.get(line.tone, "{}").format(escaped(piece))
