"""What can go wrong, in words for the person at the table."""

from collections.abc import Iterable


class FudgeError(Exception):
    """The base of our errors. `message` names the cause and `hint` a way forward."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message} {hint}".rstrip())
        self.message = message
        self.hint = hint


class Refusal(FudgeError):
    """The request can't be carried out. Nothing was written."""


class Conflict(Refusal):
    """The campaign has changed since the caller looked at it."""


class PluginFault(Refusal):
    """A plugin is missing or misbehaved."""


class DamagedLog(FudgeError):
    """The log or one of its caches is not as it was written."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A hint that names the closest choices, or nothing if none is close."""
    from difflib import get_close_matches

    by_key = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold(), by_key, n=3)
    return f"Did you mean {' or '.join(by_key[key] for key in close)}?" if close else ""
