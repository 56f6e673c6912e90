"""Commands about the history and the campaign. The engine plans these; no rule decides them."""

from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from .._table.command import Amount, Command, Who, about

Steps = Annotated[int, Meta(ge=1), about("How many; by default 1.", positional=True, metavar="N")]
Seq = Annotated[int, about("An entry's number in the log.", metavar="SEQ")]
Plugin = Annotated[str, about("Its name, as `fudge plugins` lists it.", metavar="PLUGIN")]

# Every command is taken through JSON before it is decided, which makes a dict of one inside it.
if TYPE_CHECKING:
    Replacement = Command | dict[str, Any] | None
else:
    Replacement = dict[str, Any] | None


class Undo(Command, frozen=True):
    """Take back the latest commands. They stay in the log, and `redo` brings them back."""

    example = "--round"

    steps: Steps = 1
    round: Annotated[bool, about("Go back to just before the latest round was rolled.")] = False
    to: Annotated[
        int | None, about("Go back until the story ends with this entry.", metavar="SEQ")
    ] = None


class Redo(Command, frozen=True):
    """Bring back what was undone, with the same dice."""

    example = "2"

    steps: Steps = 1
    round: Annotated[bool, about("Go on until a round has been rolled.")] = False


class Branch(Command, frozen=True):
    """Start a branch for what-if play, and switch to it. Or rename, drop or keep one."""

    name: str
    at: Annotated[int | None, about("Start from this entry, not the latest.", metavar="SEQ")] = None
    rename: Annotated[str | None, about("Give that branch this name.", metavar="NEW")] = None
    drop: Annotated[bool, about("Take it off the list. Its entries stay in the log.")] = False
    keep: Annotated[bool, about("Make it the main line. The old one becomes a branch.")] = False


class Switch(Command, frozen=True):
    """Go on with another branch, from where it was left."""

    example = "main"

    branch: Annotated[str, about("Its name.", metavar="BRANCH")]


class Boost(Command, frozen=True):
    """Spend a Fudge Point for +1 on the character's latest roll, until a round or a rest.

    `dice` is for a critical hit's second test, should the boost make one necessary, or for a
    reroll.
    """

    who: Who
    dice: str | None = None
    use: Annotated[str, about("A use that a plugin offers, in place of +1.", metavar="USE")] = ""


class Amend(Command, frozen=True):
    """Correct an earlier command, and decide everything since again with its recorded dice.

    The original stays in the log, and one `undo` takes the whole amendment back.
    """

    example = '12 --dice Zoë=+0-- --why "mistyped"'

    seq: Seq
    dice: Annotated[
        dict[str, str | tuple[str, ...]],
        about("The right dice. A lone roll needs no name.", metavar="[NAME=]DICE"),
    ] = {}
    mods: Annotated[
        dict[str, Amount], about("Add a forgotten modifier.", flag="--mod", metavar="[NAME=]N")
    ] = {}
    branch: Annotated[str | None, about("Do it on a new branch.", metavar="NEW")] = None
    later_dice: Annotated[
        dict[str, str | tuple[str, ...]],
        about("Dice for a roll that nobody made at the time.", metavar="SEQ:NAME=DICE"),
    ] = {}
    roll_missing: Annotated[bool, about("Roll the dice that nobody made at the time.")] = False
    drop_invalid: Annotated[bool, about("Leave out later commands that no longer hold.")] = False
    replace: Annotated[
        Replacement, about("The command that should have been given.", metavar="COMMAND")
    ] = None
    strike: Annotated[bool, about("Take the command out, as if it had never been given.")] = False


class Hide(Command, frozen=True):
    """Withdraw an entry from the players, who see only that you did. `reveal` takes it back."""

    example = "12"

    seq: Seq


class Reveal(Command, frozen=True):
    """Show the players a secret or hidden entry. `undo` leaves it shown."""

    example = "12"

    seq: Seq


class EnablePlugin(Command, frozen=True, tag="plugins-enable"):
    """Play with an installed plugin from now on."""

    example = "feint"

    plugin: Plugin


class DisablePlugin(Command, frozen=True, tag="plugins-disable"):
    """Play without a plugin from now on. What it did stays in the story."""

    example = "armor"

    plugin: Plugin
