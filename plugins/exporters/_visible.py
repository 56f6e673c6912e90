"""Users' text with nothing in it that a terminal or an editor would obey."""

import re

_LINE_BREAK = re.compile("\r\n|[\r\x85\u2028\u2029]")
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def visible(text: str) -> str:
    """Each line break as a newline, and any other control but a tab spelled out: `\\x1b`."""
    if text.isprintable():
        return text
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], _LINE_BREAK.sub("\n", text))
