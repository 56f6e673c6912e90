"""The lines of a typed sheet, with their Markdown and other decoration taken off."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

_RULE = re.compile(r"[-=_*~#+|:─━═—–│┼├┤┌┐└┘┬┴ \t]{3,}")
_BULLET = re.compile(
    r"(?:[-*+](?=[ \t]|[^\W\d])(?![^*]*\*(?!\*))|[-*+•·◦▪‣–—]\s|•|[0-9]{1,2}[.)]\s)\s*"
)
_EMPHASIS = re.compile(r"(?<![\w\\])([*_])(?=\S)([^*_]{1,300})(?<=[^\s\\])\1(?!\w)")
_LINK = re.compile(
    r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]|\[([^\[\]]{2,200})\]\(\S{1,300}\)"
)
_LEADER = re.compile(r" ?(?:\.{4,}|(?:\. ){2,}\.?|…{2,}\.*|_{3,}|-{3,}|·{2,}) ?")
_SHORT_LEADER = re.compile(r" ?(?:\.{2,3}|…) ?(?=[\w+−-]+(?: ?[(+][ +\-0-9)]{1,5})?(?:$|\s\s|\t))")
_TAG = re.compile(r"</?(?:b|i|u|em|strong|br|p|span|div)\b[^<>]{0,80}>|<!--.{0,300}?-->", re.I)
_BAR = re.compile(r"(?<!\\)[|│]")


@dataclass
class Line:
    """`depth` is that of a heading, and `cells` those of a table's row.

    `apart` is whether an empty line comes before it, and `ruled` a line across the page.
    """

    number: int
    text: str
    raw: str = ""
    depth: int = 0
    indent: int = 0
    bullet: bool = False
    apart: bool = False
    ruled: bool = False
    cells: list[str] | None = None


def lines_of(text: str) -> list[Line]:
    lines: list[Line] = []
    apart, ruled, rows = True, False, text.split("\n")
    front_matter = rows[0].strip() in ("---", "+++")
    for number, raw in enumerate(rows, 1):
        raw = re.sub(r"[^\S\t]", " ", raw).replace("\xad", "").replace("：", ":")
        raw = re.sub(r"^(?:> ?)+", "", raw).rstrip()
        bare = raw.strip()
        if not bare:
            apart = True
        elif not _RULE.fullmatch(bare):
            line = _line(number, raw, front_matter)
            line.apart, line.ruled = apart, ruled
            if line.text:
                lines.append(line)
                apart = ruled = False
        elif _BAR.search(bare) or "+-" in bare:
            if lines and not apart and _BAR.search(lines[-1].raw):
                lines[-1].cells = _cells(lines[-1].raw)
        elif lines and not apart and not front_matter and _is_underlined(lines[-1]):
            lines[-1].depth = 1 if bare[0] in "=═" else 2
        else:
            apart, ruled = True, not front_matter
            front_matter = front_matter and number == 1
    return list(_with_tables(lines))


def _is_underlined(line: Line) -> bool:
    is_short = len(line.text) <= 60 and ":" not in line.text.rstrip(":")
    return line.apart and is_short and not (line.bullet or line.depth or line.cells)


def _line(number: int, raw: str, front_matter: bool) -> Line:
    text = raw.strip()
    line = Line(number, "", raw, indent=len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip()))
    if hashes := re.match(r"#{1,6}(?![#0-9])", text):
        line.depth, text = hashes.end(), text.strip("# ")
    elif len(text) < 200 and (framed := re.fullmatch(r"[-=*~]{3,} (.+) [-=*~]{3,}|==(.+)==", text)):
        text, line.depth = (framed[1] or framed[2]).strip("= "), 2
    elif bullet := _BULLET.match(text):
        line.bullet, text = True, text[bullet.end() :]
    elif _BAR.match(text):
        line.cells = _cells(text)
    if front_matter:
        text = re.sub(r"^title:", "name:", text, flags=re.I)
        text = re.sub(r": (?:[\"'\[{](.*)[\"'\]}]|[|>]-?)$", lambda one: f": {one[1] or ''}", text)
    elif len(text) < 60 and (bracketed := re.fullmatch(r"\[([^\[\]]{3,})\]", text)):
        text = bracketed[1]
    line.text = plain(text)
    if len(text) < 300:
        line.text = _SHORT_LEADER.sub(": ", _LEADER.sub(": ", line.text)).replace(":: ", ": ")
    return line


def plain(text: str) -> str:
    text = re.sub(r"(?<![\\_])(?:\*\*|__(?!_)|`)", "", _TAG.sub(" ", text))
    text = _LINK.sub(lambda link: link[1] or link[2], _EMPHASIS.sub(r"\2", text))
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    return re.sub(r"\\([^\w\s]|_|$)", r"\1", text).strip()


def _cells(raw: str) -> list[str]:
    inside = re.sub(r"^[|│]|(?<!\\)[|│]$", "", raw.strip())
    return [plain(cell) for cell in _BAR.split(inside)]


def _with_tables(lines: list[Line]) -> Iterator[Line]:
    """A table need not have bars at its edges."""
    in_table = False
    for line in lines:
        if in_table and not line.apart and not line.depth and _BAR.search(line.raw):
            line.cells = _cells(line.raw)
        in_table = line.cells is not None
        yield line
