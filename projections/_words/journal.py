"""The journal: an entry told as a few lines of story."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse

from fudgelog import events as e
from fudgelog.events import Entry
from fudgelog.events.internal import CORE_PREFIX, ID_PATTERN

from .journal_fights import tell_fight
from .journal_rolls import tell_roll
from .journal_sheets import tell_sheet, tell_track
from .line import Line
from .values import Lexicon, counted


def narrate(entry: Entry, name: Lexicon, *, detail: bool = False) -> list[Line]:
    """Tell an entry. With `detail`, leave none of its arithmetic out."""
    lines: list[Line] = []
    for event in _in_telling_order(entry.events):
        for teller in _TELLERS:
            if told := list(teller(event, entry, name, detail)):
                lines += told
                break
    if entry.why and not entry.of(e.ConditionImposed):
        lines.append(Line(f"Why: {entry.why}", "aside"))
    if entry.withheld and not lines:
        return [Line("(hidden from players)", "aside")]
    return lines or [Line("Nothing changes.", "aside")]


def _in_telling_order(events: tuple[e.Event, ...]) -> Sequence[e.Event]:
    """A boost's point is spent in the midst of the rolls, which read better together."""
    if not (boosts := list(filter(_is_boost, events))):
        return events
    first = next(at for at, one in enumerate(events) if isinstance(one, e.Rolled) or _is_boost(one))
    return [*events[:first], *boosts, *filterfalse(_is_boost, events[first:])]


def _is_boost(event: e.Event) -> bool:
    return isinstance(event, e.PointSpent) and event.use == "boost"


def _tell_story(event: e.Event, entry: Entry, name: Lexicon, detail: bool) -> Iterator[Line]:
    match event:
        case e.PointsAwarded():
            verb = "gains" if event.points >= 0 else "loses"
            points = counted(abs(event.points), "Fudge Point")
            yield Line(f"{name(event.who)} {verb} {points} (now {event.balance})", "good")
        case e.PointSpent():
            bought = f" for {event.text or '+1'}"
            use = {"boost": bought, "shrug": " to shrug off a wound", "story": f": {event.text}"}
            yield Line(
                f"{name(event.who)} spends a Fudge Point{use[event.use]} ({event.balance} left)"
            )
        case e.EpisodeBegan():
            title = f": {event.title}" if event.title else ""
            yield Line(f"Episode {event.number}{title}", "heading")
        case e.Noted():
            yield Line(f"Note{f' on #{event.about}' if event.about else ''}: {event.text}")
        case e.RuleChanged():
            yield Line(f"House rule: {event.key.removeprefix(CORE_PREFIX)}={event.value}")


def _tell_history(event: e.Event, entry: Entry, name: Lexicon, detail: bool) -> Iterator[Line]:
    match event:
        case e.CampaignCreated():
            yield Line(f"The campaign begins: {event.title}", "heading")
        case e.PluginEnabled():
            yield Line(f"Plugin enabled: {event.plugin}")
        case e.PluginDisabled():
            yield Line(f"Plugin disabled: {event.plugin}")
        case e.Revealed():
            yield Line(f"Revealed #{event.entry}", "heading")
        case e.Hidden():
            yield Line(f"The Narrator hid #{event.entry} from the players")
        case e.Undone() | e.Redone():
            verb = "Undid" if isinstance(event, e.Undone) else "Redid"
            yield Line(f"{verb} {counted(sum(map(len, event.steps)), 'command')}", "heading")
        case e.Switched(created=True):
            yield Line(f"Started the branch {event.branch} from #{entry.head} and switched to it")
        case e.Switched():
            yield Line(f"Switched to the branch {event.branch}")
        case e.BranchRenamed():
            yield Line(f"The branch {event.branch} is now called {event.name}")
        case e.BranchDropped():
            yield Line(f"Dropped the branch {event.branch}, which ended with #{event.head}")
        case e.Revised(how="boost", who=str(who)):
            verb = f"uses {use} on" if (use := entry.command.get("use")) else "boosts"
            yield Line(f"{name(who)} {verb} the roll of #{event.entry}")
        case e.Revised():
            verb = "Struck out" if event.replaced[0] in event.dropped else "Amended"
            dropped = ", ".join(f"#{seq}" for seq in event.dropped if seq != event.replaced[0])
            yield Line(f"{verb} #{event.entry}{f', leaving out {dropped}' if dropped else ''}")


def _tell_plugin(event: e.Event, entry: Entry, name: Lexicon, detail: bool) -> Iterator[Line]:
    if isinstance(event, e.PluginRecorded):
        yield Line(ID_PATTERN.sub(lambda found: name(found[0]), event.description))


# Each tells the events that it knows, and passes over the rest.
_TELLERS = (
    tell_roll,
    tell_fight,
    tell_track,
    tell_sheet,
    _tell_story,
    _tell_history,
    _tell_plugin,
)
