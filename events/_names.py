"""How characters are identified, and when two spellings are one name."""

import re
import unicodedata
from functools import lru_cache

ID_PATTERN = re.compile(r"\bc[0-9]{1,18}\.[0-9]{1,9}\b")

CORE_PREFIX = "core."
"""It begins the full name of whatever fudgelog has added since its first release."""

# Only Latin-style accents go: in other scripts a combining mark makes another letter.
_LOOKALIKES = (
    dict.fromkeys(range(0x300, 0x370))
    | dict.fromkeys(map(ord, "’‘ʼʻ`′"), "'")
    | str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
)


def mint_id(origin: int, number: int) -> str:
    """Ids come from the entry that first added the character, so they survive an amendment."""
    return f"c{origin}.{number}"


def origin_of(character_id: str) -> int:
    return int(character_id[1:].partition(".")[0])


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The form in which names compare: no case, accents, kind of apostrophe or extra spaces."""
    if not name.isascii():
        name = unicodedata.normalize("NFKD", name.replace("´", "'")).casefold()
    return " ".join(name.lower().translate(_LOOKALIKES).split())


@lru_cache(maxsize=4096)
def tight_key(name: str) -> str:
    """`name_key` with no spaces at all, which is how traits and items compare."""
    return name_key(name).replace(" ", "")
