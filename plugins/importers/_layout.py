"""Undoing a page's layout, so that each line says one thing: columns, wrapping and run-ons."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ._labels import TRAIT_PARTS, is_usual_trait, label_of, labelled, may_be_trait, part_of
from ._levels import COST, level_in, worded
from ._lines import Line, plain
from ._names import could_be_name, lead_of
from ._phrases import LONGEST_LINE, phrases_of, traits_in
from ._wounds import severity_of

_CHUNK = re.compile(r"\S+(?: \S+)*")
_FIELD_START = re.compile(r"(?:[;,.|•·—–] ?|\t|  | - )(?=([^\W\d][\w ]{0,20}?)(:| [-+]?[0-9]))")


def straightened(lines: list[Line]) -> list[Line]:
    _find_tables(lines)
    return [field for line in _unwrapped(list(_one_column(lines))) for field in _fields(line)]


def _chunks(line: Line) -> list[str]:
    return _CHUNK.findall(line.text.replace("|", "\t"))


def _find_tables(lines: list[Line]) -> None:
    """Tables drawn with spaces alone: a row of headings, over rows of as many cells."""
    width = 0
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        chunks = _chunks(line)
        if line.cells is None and width and not line.apart and len(chunks) == width:
            line.cells = chunks
        elif line.cells is None and below and _heads_table(line, chunks, _chunks(below)):
            line.cells, width = chunks, len(chunks)
        else:
            width = 0


def _heads_table(line: Line, headings: list[str], below: list[str]) -> bool:
    if not 1 < len(headings) == len(below) or ":" in line.text or any(map(level_in, headings)):
        return False
    if all(map(severity_of, headings)) or all(map(level_in, below)):
        return not traits_in(line.text).pairs
    has_levels = any(heading.lower() in ("level", "rank", "rating") for heading in headings)
    is_roster = len(headings) > 2 and any(map(is_usual_trait, headings))
    return (has_levels or is_roster) and any(map(level_in, below))


def _one_column(lines: list[Line]) -> Iterator[Line]:
    """Where sections stand side by side, give each in turn."""
    columns: list[list[Line]] = []
    starts: list[int] = []
    for line in lines:
        chunks = line.cells or _chunks(line)
        parts = [part_of(chunk) for chunk in chunks]
        heads = len(chunks) > 1 and all(part in (*TRAIT_PARTS, "list", "note") for part in parts)
        heads = heads and not any(chunk.lower() in ("level", "rank", "type") for chunk in chunks)
        is_field = line.cells is None and len(chunks) == 1 and not line.indent and any(parts)
        if heads or line.depth or is_field or (line.apart and len(columns[:1] and columns[0]) > 1):
            yield from (one for column in columns for one in column)
            columns = []
        if heads:
            starts = [found.start() for found in _CHUNK.finditer(line.raw.expandtabs())]
            starts += [starts[-1]] * len(chunks) if starts else [0] * len(chunks)
            columns = [[Line(line.number, chunk, apart=True)] for chunk in chunks]
        elif columns:
            for index, text in _entries(line, starts[: len(columns)]):
                columns[index].append(Line(line.number, text, bullet=True))
        else:
            yield line
    yield from (one for column in columns for one in column)


def _entries(line: Line, starts: list[int]) -> list[tuple[int, str]]:
    if line.cells is not None:
        return [(min(i, len(starts) - 1), cell) for i, cell in enumerate(line.cells) if cell]
    entries: list[tuple[int, str]] = []
    for found in _CHUNK.finditer(line.raw.expandtabs(8).replace("|", " ")[:LONGEST_LINE]):
        text = re.sub(r"[ .]*\.\.[ .]*", ": ", plain(found[0][:200]).removeprefix("- "))
        ends_one = level_in(text) or COST.fullmatch(text)
        if entries and (ends_one or worded(entries[-1][1])):
            entries[-1] = (entries[-1][0], f"{entries[-1][1]}\t{text}")
        else:
            entries.append((found.start(), text))
    if "\t" in line.raw:
        entries = _tabbed(line, entries, starts)
    if len(entries) == len(starts):
        return [(index, text) for index, (_, text) in enumerate(entries)]
    return [
        (min(range(len(starts)), key=lambda index: abs(starts[index] - start)), text)
        for start, text in entries
    ]


def _tabbed(line: Line, entries: list[tuple[int, str]], starts: list[int]) -> list[tuple[int, str]]:
    """A tab has no fixed width: it may be a single space wide, or stand for a whole column."""
    cells = line.raw.split("\t")
    if len(cells) == len(starts) and not any(map(level_in, cells)):
        return [(start, plain(cell)) for start, cell in zip(starts, cells, strict=True) if cell]
    return entries


def _unwrapped(lines: list[Line]) -> Iterator[Line]:
    held = None
    for line in lines:
        if held and _runs_on(held, line):
            held.text = f"{held.text} {line.text}"
            continue
        yield from [held] if held else []
        held = line
    yield from [held] if held else []


def _runs_on(above: Line, line: Line) -> bool:
    """Whether a list of traits was broken between these lines."""
    if line.apart or line.depth or above.depth or line.cells or above.cells:
        return False
    if len(above.text) + len(line.text) > LONGEST_LINE or label_of(above.text):
        return False
    if line.bullet and re.match(r"\+ [0-9](?:$|[.,;])", line.raw.strip()):
        line.text = line.raw.strip()  # The plus of `Superb + 1` is no bullet.
        return True
    field, next_field = labelled(above.text), labelled(line.text)
    if line.bullet or (field and field[0].part not in TRAIT_PARTS):
        return False
    may_be_skill = next_field and may_be_trait(next_field[0])
    if next_field and not (may_be_skill and (":" not in line.text or worded(next_field[1]))):
        return False
    if above.text[-1] in ",;":
        return bool(field) or _has_traits(above)
    if _is_level_list(above.text) and not traits_in(line.text).pairs:
        is_list = "," in line.text and not lead_of(line.text)
        return not next_field and (is_list or line.indent > above.indent or line.text[0].islower())
    return not next_field and _splits_a_trait(above, line, field[1] if field else None)


def _is_level_list(text: str) -> bool:
    """Such as `Good: Climbing, Swimming`."""
    level, _, names = text.partition(":")
    return bool(worded(level) and "," in names and not text.endswith("."))


def _tails(text: str) -> list[str]:
    """The text, and the text without a name that may lead it."""
    return [text, re.split(r" ?[—–] | - |: ", text, maxsplit=1)[-1]]


def _splits_a_trait(above: Line, line: Line, listed: str | None) -> bool:
    ends, begins = phrases_of(listed or above.text), phrases_of(line.text)
    if not ends or not begins or above.text[-1] == ".":
        return False
    last, first = ends[-1], begins[0]
    if above.text[-1] in "+—–" or COST.match(first) or re.fullmatch(r"\+ ?[0-9]", first):
        return True
    is_list, goes_on = len(ends) > 1 or bool(listed), len(begins) > 1 or line.text[-1] in ",;"
    tails = [last] if is_list else _tails(last)
    is_lead = tails[0] != tails[-1] and above.apart and could_be_name(last.removesuffix(tails[-1]))
    if worded(tails[-1]):
        if is_list:
            return not last.endswith(":") and not _is_one_trait(above)
        return is_lead and goes_on and not traits_in(first).pairs
    if any(traits_in(tail).pairs for tail in tails):
        # The last words of a name: `Mediocre First` / `Aid, Good Sword`.
        goes_on = goes_on or line.indent > above.indent or first[0].islower()
        is_longer = traits_in(f"{tails[-1]} {first}").pairs and not traits_in(first).pairs
        return bool((is_list or is_lead) and goes_on and is_longer)
    if level_in(first.rstrip(" +")):
        return not line.text.endswith(":") or len(begins) > 1
    is_lead = is_lead and (goes_on or line.text[-1] == ":")
    is_whole = traits_in(f"{tails[-1]} {first}").pairs or line.text[-1] == ":"
    return bool((is_list or is_lead) and is_whole and (is_lead or listed or _has_traits(above)))


def _is_one_trait(line: Line) -> bool:
    """`Sword, Great` only looks like the start of a list."""
    found = traits_in(line.text)
    return len(found.pairs) == 1 and not found.rest and not found.pairs[0].level_first


def _has_traits(line: Line) -> bool:
    return any(traits_in(tail).pairs for phrase in phrases_of(line.text) for tail in _tails(phrase))


def _fields(line: Line) -> Iterator[Line]:
    """`Name: Odo   Player: Sam` is two fields."""
    start, text = 0, line.text
    for found in _FIELD_START.finditer(text) if line.cells is None else ():
        part, before = part_of(found[1]), text[start : found.start()].strip()
        if part is None or not before or before.count("(") > before.count(")"):
            continue
        if found[2] != ":" and part != "points" and found[1].lower() != "scale":
            continue
        owner = labelled(before)
        in_prose = owner and owner[0].part == "story" and found[0] not in ("\t", "  ")
        is_trait = worded(re.split(r"[,;.]", text[found.end(2) :][:80])[0])
        if part in ("story", "note") and (in_prose or is_trait):
            continue
        yield replace(line, text=before)
        line = Line(line.number, "", indent=line.indent)
        start = found.end()
    yield replace(line, text=text[start:].strip())
