"""Splitting a line typed at the prompt, where names need no quoting if their meaning is clear."""

import re
from typing import NamedTuple

import click

from fudgelog.core import View
from fudgelog.events import name_key

from ._parameters import Spelled, Word

# A quote counts only around a whole word or value, so O'Neil's apostrophe is just a letter.
_TOKEN = re.compile(r"""([^\s"'=]*=)?(?:"([^"]*)"|'(.*?)'|“([^”]*)”)(=\S*)?(?=\s|$)|\S+""")
_NUMBERS = re.compile(r"\d*\*|\d+[-–]\d+|\d+")


class Token(NamedTuple):
    text: str
    start: int
    raw: str

    @property
    def quoted(self) -> bool:
        return self.raw != self.text


def tokenize(line: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(line):
        quoted = any(found[group] is not None for group in (2, 3, 4))
        text = "".join(found.groups("")) if quoted else found[0]
        tokens.append(Token(text, found.start(), found[0]))
    return tokens


def join_names(tokens: list[Token], ctx: click.Context, view: View) -> list[Token]:
    """Join the tokens that make one word for the command that the line names."""
    command, done = ctx.command, 0
    while isinstance(command, click.Group) and done < len(tokens):
        if (inner := command.get_command(ctx, tokens[done].text)) is None:
            return tokens
        command, done = inner, done + 1
    return tokens[:done] + _Joiner(command, view).join(tokens[done:])


class _Joiner:
    def __init__(self, command: click.Command, view: View) -> None:
        cast = view.state().characters.values()
        words = "|".join(map(re.escape, view.choices("difficulty")))
        self._no_trait = re.compile(rf"vs|[-+−0-9]+|{words}", re.IGNORECASE)
        self._names = {name_key(one.name) for one in cast}
        self._in_play = {name_key(one.name) for one in cast if not one.template}
        self._traits = {name_key(trait.name) for one in cast for trait in one.traits}
        self._argument: click.Argument | None = None
        self._arguments = [one for one in command.params if isinstance(one, click.Argument)]
        self._options = {
            flag: one
            for one in command.params
            if isinstance(one, click.Option) and not one.is_flag
            for flag in one.opts
        }

    def join(self, tokens: list[Token]) -> list[Token]:
        words: list[Token] = []
        while tokens:
            parameter: click.Parameter | None
            if _is_flag(tokens[0]):
                words.append(tokens.pop(0))
                parameter = self._options.get(words[-1].text)
                if parameter is None or not tokens:
                    continue
            else:
                parameter = self._next_argument()
            size = self._size(parameter, _run(tokens, prose=_is_prose(parameter)))
            joined = " ".join(token.raw for token in tokens[:size])
            words.append(Token(joined, tokens[0].start, joined) if size > 1 else tokens[0])
            del tokens[:size]
        return words

    def _next_argument(self) -> click.Argument | None:
        """An argument that takes any number of words goes on taking them."""
        if self._arguments:
            self._argument = self._arguments.pop(0)
        elif self._argument and self._argument.nargs != -1:
            self._argument = None
        return self._argument

    def _size(self, parameter: click.Parameter | None, run: list[str]) -> int:
        """How many of these tokens are the parameter's one word."""
        kind = parameter.type if parameter else None
        if isinstance(kind, Spelled):
            return 2 if "-".join(run[:2]).lower() in kind.choices and run[1:] else 1
        if not isinstance(kind, Word) or len(run) < 2:
            return 1
        if kind.pair:
            return next((at for at, text in enumerate(run, 1) if "=" in text), 1)
        if kind.kind == "name":
            return self._name_size(run)
        if not any(argument.required for argument in self._arguments):
            return self._trait_size(run) if kind.kind == "trait" else len(run)
        if isinstance(parameter, click.Argument) and kind.kind == "trait":
            return next((at for at in range(1, len(run)) if self._begins_name(run[at:])), 1)
        return 1

    def _trait_size(self, run: list[str]) -> int:
        """`Sword Good` is a forgotten --vs, and must not be rolled as an unlisted skill."""
        whole = name_key(" ".join(run))
        if any(trait.startswith(whole) for trait in self._traits):
            return len(run)
        for size in range(len(run) - 1, 0, -1):
            if name_key(" ".join(run[:size])) in self._traits:
                return size
        return next(
            (at for at in range(1, len(run)) if self._no_trait.fullmatch(run[at])), len(run)
        )

    def _name_size(self, run: list[str]) -> int:
        for size in range(len(run), 1, -1):
            stem, last = name_key(" ".join(run[: size - 1])), name_key(run[size - 1])
            whole = f"{stem} {last}"
            if whole in self._names or any(name.startswith(f"{whole} ") for name in self._names):
                return size
            if stem not in self._names and any(name.startswith(whole) for name in self._names):
                return size
            if "," in stem and self._name_size([stem.rpartition(",")[2], last]) == 2:
                return size
            numbered = stem not in self._in_play and any(
                n.startswith(f"{stem} ") for n in self._names
            )
            if (numbered and _NUMBERS.fullmatch(last.partition(",")[0])) or (
                last.endswith("*") and any(name.startswith(whole[:-1]) for name in self._names)
            ):
                return size
        return 1

    def _begins_name(self, run: list[str]) -> bool:
        return any(name.startswith(name_key(run[0])) for name in self._names)


def _is_flag(token: Token) -> bool:
    return not token.quoted and re.fullmatch("--?[a-z][a-z-]*(=.*)?", token.text) is not None


def _is_prose(parameter: click.Parameter | None) -> bool:
    kind = parameter.type if parameter else None
    return isinstance(kind, Word) and kind.kind == "text" and not kind.pair


def _run(tokens: list[Token], *, prose: bool) -> list[str]:
    """The tokens that could be joined: up to the next flag. Only prose has quotes inside it."""
    run = [tokens[0].text]
    for token in () if tokens[0].quoted else tokens[1:]:
        if (token.quoted and not prose) or _is_flag(token):
            break
        run.append(token.text)
    return run
