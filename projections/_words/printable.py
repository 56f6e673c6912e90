"""Users' text with nothing in it that a terminal, an editor or a browser would obey."""

import re

_LINE_BREAK = re.compile("\r\n|[\r\x85\u2028\u2029]")
# Besides the controls proper, the direction overrides, which reorder the text around them.
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Each line break as a newline, and any other control but a tab spelled out: `\\x1b`."""
    if text.isprintable():
        return text
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], _LINE_BREAK.sub("\n", text))
