import os
import signal
import subprocess
import sys

import pytest

FUDGE = [sys.executable, "-m", "fudgelog.cli"]


@pytest.fixture
def cast(fudge):
    fudge.script('add Dan\nadd Daniel --skill Climbing=Good\nadd "O\'Neil"\nadd Zoë')
    return fudge


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll Da Luck", ["Dan or Daniel"]),
        ("roll Zeo Luck", ["Nobody is called 'Zeo'"]),
        ("roll Daniel climbng", ["Did you mean Climbing", "--as skill"]),
        ("roll Dan Luck --dice +++++", ["not a throw of 4"]),
        ("roll Dan Luck --dice 5", ["can't total 5"]),
        ("roll Dan Luck --vs Grate", ["Did you mean Great"]),
        ("roll 4dF.1", ["not a roll of plain Fudge dice"]),
        ("roll 2d6", ["not a roll of plain Fudge dice"]),
        ("roll 999999dF", ["from 1 to 100 dice"]),
        ("roll Dan Luck --mod 5000", ["mod", "most allowed is 100"]),
        ("add Thug --count 999999999", ["count", "5000"]),
        ("add ZOE", ["already a character called Zoë"]),
        ("add ' '", ["name is empty"]),
        (f"add {'x' * 101}", ["the limit is 100"]),
        ("add 'Bob\x1b[31m'", ["control character"]),
        ("rule wound-tabel=track", ["Did you mean wound-table"]),
        ("rule dice=d20", ["4dF or rps"]),
        ("note x --about 99", ["no entry #99"]),
        ("round", ["There is no fight", "fight start"]),
        ("run missing.txt", ["missing.txt", "No such file"]),
        ("new test.fudge", ["already exists"]),
        ("new nowhere/x.fudge", ["no folder nowhere"]),
        ("new x.db --rule dice=d20", ["4dF or rps"]),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_input_is_refused_with_its_cause(cast, folder, line, words):
    assert "\x1b" not in cast.refused(line, *words).err
    assert [path.name for path in folder.iterdir()] == ["test.fudge"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("atack Dan", ["Did you mean attack"]),
        ("\x1b[31mroll Dan", [r"no command '\x1b[31mroll'"]),
        ("roll Dan", ["one TRAIT"]),
        ("add Bo --skill Sword", ["TRAIT=LEVEL"]),
        ("wound Dan sore", ["very-hurt"]),
        ("undo many", ["whole number"]),
        (f"show --at {'9' * 30}", ["whole number"]),
        ("spend Dan story", ["story TEXT"]),
    ],
)
def test_wrong_usage_exits_2(cast, line, words):
    cast.refused(line, *words, status=2)


@pytest.mark.parametrize(
    ("words", "performance"),
    [
        (["Dan", "Climbing", "--dice", "0"], -2),
        (["Daniel", "Climbing", "--dice", "-1"], 0),
        (["o’neil", "Luck", "--dice", "+ + − 0"], 1),
        (["Zoe\u0308", "Luck", "--dice", "----"], -4),
        (["4df", "+", "2", "--dice", "0"], 2),
        (["4dF", "-2", "--dice", "+1"], -1),
        (["2dF", "--dice", "++"], 2),
    ],
)
def test_what_other_tools_stumble_on_works(cast, words, performance):
    assert cast(["roll", *words, "--json"]).json["performance"] == performance


def test_text_prints_as_typed_and_controls_are_spelled_out(fudge):
    note = "a\x1b]0;x\x07 b\x9b\u202e\n#99  forged"
    assert "[red]Bob joins" in fudge("add [red]Bob").out
    fudge(["note", note])
    assert r"a\x1b]0;x\x07 b\x9b\u202e" in fudge("log").out
    assert "\n#99" not in fudge("log").out
    as_json = fudge("log --json")
    assert as_json.out.rstrip("\n").isprintable()
    assert as_json.json["entries"][-1]["events"][0]["text"] == note


def test_equip_echoes_what_it_assumed(fudge):
    fudge("add Zoë --skill Sword=Great")
    assumed = fudge("equip Zoë Longsword")
    assert "Longsword (melee), fighting with Longsword Poor (unlisted)" in assumed.out
    assert "Sword Great" in assumed.err and "--skill" in assumed.err
    assert "fighting with Sword Great" in fudge("equip Zoë Longsword --skill sword").out
    copy = fudge("add Twin --like Zoë --weapon Rapier --weapon-skill Sword")
    assert "Rapier (melee), fighting with Sword Great" in copy.out


@pytest.mark.parametrize("content", [b"", b"hello", b"SQLite format 3\0" + bytes(200)])
def test_a_file_that_is_no_campaign_is_left_alone(program, folder, content):
    (folder / "x.fudge").write_bytes(content)
    assert "not a fudgelog campaign" in program("add Zoë", status=1).err
    assert (folder / "x.fudge").read_bytes() == content


def test_the_campaign_is_named_or_else_found(program, folder, monkeypatch):
    assert "no campaign in this folder" in program("show", status=1).err
    assert "no campaign file" in program("-c typo.fudge show", status=1).err
    assert list(folder.iterdir()) == []
    program("new a.fudge")
    program("new b.fudge")
    assert "a.fudge, b.fudge" in program("show", status=1).err
    monkeypatch.setenv("FUDGE_CAMPAIGN", "b.fudge")
    assert (program.json("show")["title"], program.json("-c a.fudge show")["title"]) == ("b", "a")


def test_a_closed_pipe_is_no_error_and_the_command_stands(fudge):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*FUDGE, "add", "Bo"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
    assert fudge.json("show")["seq"] == 2


def test_a_file_size_limit_is_reported_and_loses_nothing(fudge, folder):
    import resource

    size = (folder / "test.fudge").stat().st_size
    done = subprocess.run(
        [*FUDGE, "add", "Thug", "--count", "900"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "disk is full" in done.stderr and "Traceback" not in done.stderr
    assert fudge.json("verify")["seq"] == 1


def test_ctrl_c_at_a_question_writes_nothing_and_no_lock_was_held(cast):
    with subprocess.Popen(
        [*FUDGE, "roll", "Dan", "Luck", "--ask"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        text=True,
    ) as asking:
        assert "Enter rolls" in asking.stderr.readline()
        seq = cast.json("note meanwhile")["seq"]
        asking.send_signal(signal.SIGINT)
        said = asking.stderr.read()
    assert asking.returncode == 130 and "Interrupted" in said and "Traceback" not in said
    assert cast.json("verify")["seq"] == seq
