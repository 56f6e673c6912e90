import pytest

WEEKS = """
add Zoë --skill Climbing=Good --skill Sword=Good --weapon Sword
add Thug --count 2 --skill Club=Fair --weapon Club
episode "The Wall"
roll Zoë Climbing --dice -3
undo
roll Zoë Climbing --dice -2
undo
roll Zoë Climbing --vs Great --mod -1 --dice ++0+
episode "The Yard"
fight start party Thug*
attack Thug* Zoë
round --dice Zoë=+3 --dice "Thug 1=0" --dice "Thug 2=+4"
fight leave "Thug 1"
round --dice Zoë=0 --dice "Thug 2=0"
spend Zoë boost
fight end
note "The roll stands." --about 9
edit Zoë --name Ada
"""


@pytest.fixture
def weeks(fudge):
    fudge.script(WEEKS)
    return fudge


def found(fudge, filters):
    return [entry["seq"] for entry in fudge.json(f"log {filters}")["entries"]]


@pytest.mark.parametrize(
    ("filters", "seqs"),
    [
        ("--episode 0", [1, 2, 3]),
        ("--episode 1", [4, 9]),
        ("--episode 1 --all", [4, 5, 6, 7, 8, 9]),
        ("--episode 1 --character ada --grep CLIMB", [9]),
        ("--character 'Thug 1'", [3, 11, 12, 13, 14]),
        ("--type round", [13, 16]),
        ("--type wound", [13, 16]),
        ("--type fight", [11, 14, 18]),
        ("--type undo --all", [6, 8]),
        ("--since 18", [19, 20]),
        ("-n 2 --type fight", [14, 18]),
    ],
)
def test_log_finds_entries(weeks, filters, seqs):
    assert found(weeks, filters) == seqs


def test_log_shows_its_last_page_and_says_how_to_see_more(fudge):
    fudge.script("note x\n" * 60)
    assert found(fudge, "") == list(range(12, 62))
    assert "log -n 0" in fudge("log").err
    assert len(found(fudge, "-n 0")) == len(found(fudge, "--all")) == 61


def test_a_disputed_roll_shows_its_arithmetic_attempts_and_ruling(weeks):
    text = weeks("log 9").out
    assert "Climbing +1, dice +3, Narrator -1 = +3; 4dF typed in" in text
    assert "Note on #9: The roll stands." in text
    assert [one["seq"] for one in weeks.json("log 9")["attempts"]] == [5, 7]
    assert [one["seq"] for one in weeks.json("log 5")["attempts"]] == [7, 9]


def test_a_boosted_round_shows_both_versions_and_where_its_dice_came_from(weeks):
    assert [one["seq"] for one in weeks.json("log 15")["versions"]] == [16]
    assert "4dF typed in at #15" in weeks("log 16").out


def test_history_follows_a_rename(weeks):
    assert "Ada hits Thug 1 by 3" in weeks("log").out


def test_stats_count_the_story_once_and_list_every_second_try(weeks):
    weeks("--seed 1 roll Ada Luck")
    stats = weeks.json("stats")
    ada = stats["characters"][0]
    assert (ada["typed"]["totals"], ada["rolled"]["rolls"]) == ({"0": 1, "3": 2}, 1)
    assert ada["typed"]["expected"]["0"] == round(3 * 19 / 81, 3)
    assert (ada["wounds_dealt"], ada["wounds_taken"]) == ({"scratch": 1, "hurt": 1}, {"scratch": 1})
    assert ada["points_spent"] == {"boost": 1}
    tries = [(one["undone"], one["first"], one["again"], one["second"]) for one in stats["rerolls"]]
    assert tries == [(5, -2, 7, -1), (7, -1, 9, 3)]
    assert "Ada Climbing: Poor at #5, then Mediocre at #7" in weeks("stats").out


def test_a_roll_that_is_redone_was_not_rolled_again(fudge):
    fudge.script("add Zoë\nroll Zoë Luck\nundo\nredo\nroll Zoë Luck")
    assert fudge.json("stats")["rerolls"] == []


def test_replay_gives_each_round_with_the_tracks_as_they_were(weeks):
    weeks.script("fight start party\nplugins disable multiple-opponents")
    steps = weeks.json("replay --fight 1")["steps"]
    assert [step["title"] for step in steps] == ["Start", "Round 1", "Round 2", "End"]
    assert [len(step["fighters"][0]["wounds"]) for step in steps] == [0, 1, 1, 0]
    assert "outnumbered -1" in weeks("replay --fight 1").out
    assert weeks.json("replay")["fight"] == 2
    weeks.refused("replay --fight 3", "from 1 to 2")


def test_replay_steps_forwards_and_back(weeks):
    walked = weeks("replay --step", stdin="\n\nb\nq\n").err.splitlines()
    assert [line[1:].partition(",")[0] for line in walked] == [
        "Start",
        "Round 1",
        "Round 2",
        "Round 1",
    ]


def test_a_misspelt_type_is_refused_and_not_just_absent(weeks):
    weeks.refused("log --type rounds", "Did you mean round")


def test_an_amended_roll_is_in_the_statistics_and_marked_in_the_log(weeks):
    weeks("amend 9 --dice -4 --yes")
    [amended] = weeks.json("stats")["amended"]
    assert (amended["undone"], amended["first"], amended["second"]) == (9, 3, -4)
    assert weeks("log").out.count("with newer dice") == 1
