"""Splitting a line into words, with the quotes that a phone or a word processor puts in."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# A quote counts only around a whole word or value, so O'Neil's apostrophe is just a letter.
_TOKEN = re.compile(
    r"""([^\s"'=]*=)?(?:"([^"]*)"|'(.*?)'|[“”„«]([^“”»]*)[“”»]|‘(.*?)’)(=\S*)?(?=\s|$)|\S+"""
)
_OPENS = re.compile(r"([^\s=]*=)?[“”„«‘]")


class Token(NamedTuple):
    text: str
    start: int = 0
    quoted: bool = False
    raw: str = ""

    def reading(self, text: str) -> "Token":
        """Another word in this one's place."""
        return Token(text, self.start, self.quoted, self.raw)


def tokenize(line: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(line):
        quoted = any(found[group] is not None for group in (2, 3, 4, 5))
        text = "".join(found.groups("")) if quoted else found[0]
        tokens.append(Token(text, found.start(), quoted, found[0]))
    return tokens


def from_shell(words: Iterable[str]) -> list[Token]:
    """Words that a shell has split. It knows nothing of curly quotes, so those are read here."""
    rest = [Token(word, 0, word.split() != [word], word) for word in words][::-1]
    tokens = []
    while rest:
        token, size = _in_curly_quotes(rest[::-1]) if _OPENS.match(rest[-1].text) else (rest[-1], 1)
        tokens.append(token)
        del rest[-size:]
    return tokens


def _in_curly_quotes(tokens: list[Token]) -> tuple[Token, int]:
    loose = next((at for at, token in enumerate(tokens) if token.quoted), len(tokens))
    found = tokenize(" ".join(token.text for token in tokens[:loose]))
    if found and found[0].quoted:
        return found[0], len(found[0].raw.split())
    return tokens[0], 1
