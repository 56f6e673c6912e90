"""The text of a fragment of HTML."""

import re
from html.parser import HTMLParser

_BLOCKS = ("p", "div", "ul", "ol", "table", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
_BREAKS = {"br": "\n", "li": "\n", "tr": "\n", "td": " "} | dict.fromkeys(_BLOCKS, "\n\n")


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._hidden = tag in ("script", "style")
        self.parts.append(_BREAKS.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        self.parts.append("\n\n" if tag in _BLOCKS else "")

    def handle_data(self, data: str) -> None:
        self.parts.append("" if self._hidden else re.sub(r"\s+", " ", data))


def text_of(html: str) -> str:
    """An empty line parts paragraphs."""
    parser = _Text()
    # The parser raises on a marked section that it doesn't know.
    parser.feed(html.replace("<![", "&lt;!["))
    parser.close()
    lines = (line.strip() for line in "".join(parser.parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
