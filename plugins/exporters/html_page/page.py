"""Putting the page together, with users' text kept as text."""

import re
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from fudgelog.core import View
from fudgelog.events import level_word
from fudgelog.projections import condition_words, counted, item_words, printable, severity_word

from .fights import replays
from .journal import episodes
from .luck import chart
from .sheets import sheets


def render(view: View) -> Iterator[str]:
    """The page in pieces, so that a long campaign is never in memory all at once."""
    style, script = _read("page.css"), _read("page.js")
    template = _environment().get_template("page.jinja")
    return template.generate(
        view=view,
        overview=(overview := view.overview()),
        fight_count=view.state().fights,
        replays=replays(view),
        episodes=episodes(view),
        sheets=sheets(view, overview),
        statistics=view.statistics(),
        style=Markup(style),
        script=Markup(script),
        policy=Markup(
            f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
            "base-uri 'none'; form-action 'none'"
        ),
    )


def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(_read_template),
        autoescape=True,
        finalize=_spell_out_controls,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        chart=chart,
        condition=condition_words,
        counted=counted,
        item=item_words,
        level=level_word,
        severity=severity_word,
        signed=_signed,
    )
    return environment


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _read_template(name: str) -> str:
    """Without its indentation, which would be written again for every fighter in every round."""
    return re.sub(r"(?m)^ +", "", _read(name))


def _digest(source: str) -> str:
    """The policy allows our own style and script by their hashes, and nothing else."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _spell_out_controls(value: object) -> object:
    return printable(value) if type(value) is str else value


def _signed(number: float) -> str:
    return f"{number:+g}".replace("-", "−") if number else "0"
