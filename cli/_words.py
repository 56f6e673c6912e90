"""From the words that a person typed to those that the command's parser expects.

Each word is given to the parameter that it plainly means. One that is not plain is left as it
is, for the parser or the rules to refuse. At the prompt, names also need no quotes.
"""

import re

import click

from fudgelog.core import View

from ._known import Known
from ._parameters import Number, Spelled, Word
from ._tokens import Token

_SYNONYMS = {"vs.": "vs", "versus": "vs", "against": "vs", "armour": "armor"}
_BEFORE_A_NAME = ("vs", "vs.", "versus", "against", "at", "and")


def prompt_words(tokens: list[Token], ctx: click.Context, view: View) -> list[Token]:
    """A whole line of the prompt, read for the command that it names."""
    command, done = ctx.command, 0
    while isinstance(command, click.Group) and done < len(tokens):
        if (inner := command.get_command(ctx, tokens[done].text)) is None:
            return tokens
        command, done = inner, done + 1
    return tokens[:done] + Reading(command, Known(lambda: view), tokens[done:], joins=True).words()


class Reading:
    def __init__(
        self, command: click.Command, known: Known, tokens: list[Token], *, joins: bool = False
    ) -> None:
        self._known, self._rest, self._joins = known, list(tokens), joins
        # A plugin's words mean what the plugin says, so only those left over are looked at.
        self._ours = not getattr(command, "from_plugin", False)
        self._spare: str | None = getattr(command, "spare", None)
        self._waiting = [one for one in command.params if isinstance(one, click.Argument)]
        self._taken: click.Argument | None = None
        self._options = {
            flag: one
            for one in command.params
            if isinstance(one, click.Option)
            for flag in (*one.opts, *one.secondary_opts)
        }
        self._pair_flags = [flag for flag, one in self._options.items() if _is_pair(one)]
        self._of_sheet = self._ours and "--attr" in self._pair_flags
        self._last_flag = ""
        self._words: list[Token] = []
        self._traits: list[Token] = []
        self._gaps: list[int] = []

    def words(self) -> list[Token]:
        while self._rest and self._rest[0].text != "--":
            if flag := self._flag_at(0):
                self._read_option(flag)
            elif not (self._read_pair() or self._read_spare()):
                self._read_argument()
        if len(self._traits) == 1:
            # A contest names one trait for both.
            gaps = self._gaps or [len(self._words) for one in self._waiting if _is(one, "trait")]
            for at in gaps[:1]:
                self._words.insert(at, self._traits[0])
        return self._words + self._rest

    @property
    def _slot(self) -> click.Argument | None:
        """An argument that takes any number of words goes on taking them."""
        if self._waiting:
            return self._waiting[0]
        return self._taken if self._taken and self._taken.nargs == -1 else None

    def _flag_at(self, at: int, *, bare: bool = True) -> str | None:
        """The option that this word is, with its dashes mended or put in."""
        token = self._rest[at]
        found = re.fullmatch(r"([-–—−]*)([a-z][a-z.-]*)(=.*)?", token.text, re.DOTALL)
        if not found or (token.quoted and not (found[3] and found[1])):
            return None
        dashes, name, value = found.groups("")
        flag = f"--{name if f'--{name}' in self._options else _SYNONYMS.get(name, name)}"
        if flag not in self._options:
            return token.text if dashes in ("-", "--") else None
        if dashes or (bare and self._may_be_bare(at, flag, value)):
            return flag + value
        return None

    def _may_be_bare(self, at: int, flag: str, value: str) -> bool:
        slot, is_flag = self._slot, self._options[flag].is_flag
        if not (is_flag or value or self._rest[at + 1 :]):
            return False
        if at or slot is None:
            return not self._known.is_name(self._rest[at].text)
        if self._waiting:
            optional = isinstance(slot.type, Number) or _is(slot, "name")
            free = not slot.required and (optional or (_is(slot, "branch") and is_flag))
        else:
            free = _is(slot, "name", "trait", "item")
        return self._ours and free and not self._known.is_name(self._rest[0].text)

    def _run(self, *, prose: bool = False) -> list[str]:
        """The words that could be one: up to the next option. Only prose has quotes inside it."""
        run = [self._rest[0].text]
        for at in range(1, 1 if self._rest[0].quoted else len(self._rest)):
            token = self._rest[at]
            if (token.quoted and not prose) or self._flag_at(at, bare=not prose):
                break
            run.append(token.text)
        return run

    def _take(self, size: int) -> Token:
        tokens = self._rest[:size]
        del self._rest[:size]
        joined = " ".join(token.raw for token in tokens)
        return tokens[0] if size == 1 else Token(joined, tokens[0].start)

    def _read_option(self, flag: str) -> None:
        self._words.append(self._take(1)._replace(text=flag))
        option, self._last_flag = self._options.get(flag), flag
        if option and not option.is_flag and self._rest:
            pair = self._take_pair() if _is_pair(option) else None
            self._words.append(pair or self._take(self._size(option)))

    def _pair_in(self, run: list[str]) -> tuple[int, str] | None:
        """The first `KEY=VALUE` or `TRAIT LEVEL`: how many words it has, and it as one."""
        for at, text in enumerate(run):
            if "=" in text:
                return at + 1, " ".join(run[: at + 1])
            if self._of_sheet and at and self._known.is_level(text) and run[at - 1] != "the":
                return at + 1, f"{' '.join(run[:at]).rstrip(':')}={text}"
        return None

    def _take_pair(self) -> Token | None:
        if (found := self._pair_in(run := self._run())) is None:
            return None
        size, text = found
        fewest = 1 if "=" in run[size - 1] else 2
        return self._take(size)._replace(text=text) if self._joins or size == fewest else None

    def _read_pair(self) -> bool:
        """`Sword=Good` with no option before it: one more of the last, or of the only one."""
        flags = self._pair_flags
        flag = self._last_flag if self._last_flag in flags else flags[0] if flags else None
        if not flag or self._waiting or (self._slot and not (self._ours and self._is_no_name())):
            return False
        if flag != self._last_flag and flags[1:] and not self._of_sheet:
            return False
        if (pair := self._take_pair()) is None:
            return False
        if flag == "--skill" and self._known.is_attribute(pair.text.partition("=")[0]):
            flag = "--attr"
        self._words += [pair._replace(text=flag), pair]
        return True

    def _is_no_name(self) -> bool:
        return not self._known.is_somebody(self._name())

    def _name(self) -> str:
        run = self._run()
        return " ".join(run[: self._known.name_size(run) if self._joins else 1])

    def _read_spare(self) -> bool:
        """`award party 2`: a number that is no part of a name."""
        text = self._rest[0].text
        if not self._spare or self._waiting or not re.fullmatch(r"[-+−–]?[0-9]+", text):
            return False
        if self._known.is_name(text) or self._known.is_name(f"{self._words[-1].text} {text}"):
            return False
        self._words += [self._rest[0]._replace(text=self._spare), self._take(1)]
        return True

    def _read_argument(self) -> None:
        slot = self._slot
        if self._ours and self._taken and self._skips(slot):
            return
        if self._waiting:
            self._taken = self._waiting.pop(0)
        word = self._take(self._size(slot))
        if self._ours and slot and _is(slot, "name") and slot.nargs == 1:
            word = self._with_others(word)
        if slot and _is(slot, "trait") and slot.required:
            self._traits += [word] if self._ours else []
        self._words.append(word)

    def _skips(self, slot: click.Argument | None) -> bool:
        """Pass over a small word before a name, or a contest's trait that is left out."""
        word, follows = self._rest[0].text, bool(self._rest[1:])
        small = word in _BEFORE_A_NAME and follows and not self._known.is_name(word)
        if small and _is(slot, "name"):
            del self._rest[0]
            return True
        if not (_is(slot, "trait") and self._waiting[1:] and _is(self._waiting[1], "name")):
            return False
        named = not self._is_no_name() and not self._known.is_trait(word)
        if small or (named and (self._joins or len(self._run()) < len(self._waiting))):
            self._gaps.append(len(self._words))
            self._taken = self._waiting.pop(0)
            return True
        return False

    def _with_others(self, first: Token) -> Token:
        """Several names make one group, where nothing else could be meant by them."""
        names = [first.text]
        sides = any(_is(one, "name") for one in self._waiting)
        needed = sum(one.required for one in self._waiting)
        while self._rest and not self._flag_at(0):
            if self._rest[0].text == "and" and self._rest[1:] and not self._is_contest():
                del self._rest[0]
            elif not names[-1].endswith(","):
                after = self._run()[len(self._name().split()) if self._joins else 1 :]
                if sides or self._is_no_name() or self._known.is_trait(self._name()):
                    break
                if len(after) < needed and not any(token.quoted for token in self._rest[1:]):
                    break
            names.append(self._take(self._known.name_size(self._run()) if self._joins else 1).text)
        joined = ",".join(name.rstrip(",") for name in names)
        return first._replace(text=joined) if names[1:] else first

    def _is_contest(self) -> bool:
        return sum(_is(one, "trait") for one in self._waiting) > 1

    def _size(self, parameter: click.Parameter | None) -> int:
        """How many of the coming words are the parameter's one."""
        kind = parameter.type if parameter and self._joins else None
        is_argument = isinstance(parameter, click.Argument)
        if self._of_sheet and is_argument and isinstance(kind, Word) and kind.kind == "text":
            return self._new_name_size()
        prose = isinstance(kind, Word) and kind.kind == "text" and not kind.pair
        run = self._run(prose=prose) if kind else []
        if isinstance(kind, Spelled):
            return 2 if "-".join(run[:2]).lower() in kind.choices and run[1:] else 1
        if not isinstance(kind, Word) or len(run) < 2:
            return 1
        if kind.pair:
            return next((at for at, text in enumerate(run, 1) if "=" in text), 1)
        if kind.kind == "name":
            return (is_argument and self._walk_on_size(run)) or self._known.name_size(run)
        if kind.kind == "branch" and f"--{run[0]}" in self._options:
            return 1
        if not any(argument.required for argument in self._waiting):
            if kind.kind == "trait" and "=" not in run[-1]:
                return self._known.trait_size(run)
            return len(run)
        if is_argument and kind.kind == "trait":
            return next((at for at in range(1, len(run)) if self._known.begins_name(run[at])), 1)
        return 1

    def _walk_on_size(self, run: list[str]) -> int:
        """In `Gate guard Perception=Good` the name is all that comes before the trait."""
        if "--level" not in self._options or self._known.is_somebody(self._name()):
            return 0
        has_level = any(token.text.lstrip("-") == "level" for token in self._rest)
        end = next((at for at, text in enumerate(run) if "=" in text), (len(run) - 1) * has_level)
        return self._known.trait_start([*run[:end], run[end].partition("=")[0]]) or end

    def _new_name_size(self) -> int:
        """A new character's name ends where their first trait begins."""
        run = self._run()
        if (pair := self._pair_in(run)) is None or len(key := pair[1].split("=")[0].split()) < 2:
            return len(run) if pair is None or "=" not in run[pair[0] - 1] else 1
        if size := self._known.trait_start(key) or len(key) == 2:
            return int(size)
        raise click.UsageError(
            f"In '{' '.join(run[: pair[0]])[:80]}' it is not clear where the name ends. "
            "Put the name in double quotes."
        )


def _is(parameter: click.Parameter | None, *kinds: str) -> bool:
    kind = parameter.type if parameter else None
    return isinstance(kind, Word) and kind.kind in kinds and not kind.pair


def _is_pair(parameter: click.Parameter) -> bool:
    return isinstance(parameter.type, Word) and parameter.type.pair
