import os
import shutil
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from fudgelog.cli._commands import play
from fudgelog.cli._session import Session

CAST = """
add Zoë --skill Sword=Great --skill "First Aid=Good" --weapon Sword
add "Pat O'Neil" --skill Bow=Good
add Thug --count 10 --skill Club=Fair --weapon Club
"""


@pytest.fixture
def session(fudge):
    fudge.script(CAST)
    session = Session()
    yield session
    session.close()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll Pat O'Neil First Aid --vs Good", "roll|Pat O'Neil|First Aid|--vs|Good"),
        ("attack Thug 1-3 Pat O’Neil", "attack|Thug 1-3|Pat O’Neil"),
        (
            "attack zoe Thug 1 Thug 10 --critical left eye",
            "attack|zoe|Thug 1|Thug 10|--critical|left eye",
        ),
        ("attack Thug 1,Thug 2 Zoë", "attack|Thug 1,Thug 2|Zoë"),
        ("attack --trait Bow pat Thug 2", "attack|--trait|Bow|pat|Thug 2"),
        ("fight start party Thug *", "fight|start|party|Thug *"),
        ("contest Zoë First Aid Thug 2 Club", "contest|Zoë|First Aid|Thug 2|Club"),
        (
            "round --dice Thug 1=+1 --dice Pat O'Neil=++0-",
            "round|--dice|Thug 1=+1|--dice|Pat O'Neil=++0-",
        ),
        ("roll Zoë Luck --dice + + 0 -", "roll|Zoë|Luck|--dice|+ + 0 -"),
        ("mod Thug 2 -1 --why sand in his eyes", "mod|Thug 2|-1|--why|sand in his eyes"),
        ("mod Zoë 2", "mod|Zoë|2"),
        ("wound Thug 2 very hurt", "wound|Thug 2|very hurt"),
        ("add Old Tom --skill Sea Lore=Good --npc", "add|Old Tom|--skill|Sea Lore=Good|--npc"),
        ("spend pat story it's Tom's boat", "spend|pat|story|it's Tom's boat"),
        ("note 'quoted --secret' --secret", "note|quoted --secret|--secret"),
        ('fudge round --dice "Thug 1"=0', "round|--dice|Thug 1=0"),
        ("rule dice=rps rps-games=2", "rule|dice=rps|rps-games=2"),
        ("roll Zoë Sword Good", "roll|Zoë|Sword|Good"),
        ("roll Zoë Sea Lore vs Good", "roll|Zoë|Sea Lore|--vs|Good"),
        ("roll Zoë Luck ++0-", "roll|Zoë|Luck|++0-"),
        ("roll pat o'n bow", "roll|pat o'n|bow"),
        ('note He said "run" twice', 'note|He said "run" twice'),
        ("roll 4df + 2", "roll|4df|+|2"),
    ],
)
def test_names_need_no_quoting(session, line, words):
    assert "|".join(token.text for token in play._words(session, line)) == words


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("att", ["attack"]),
        ("fight j", ["join"]),
        ("roll zoe", ["Zoë"]),
        ("roll Pat ", ["Pat O'Neil"]),
        ("roll Pat O", ["Pat O'Neil"]),
        ("roll Zoë First A", ["First Aid"]),
        ("roll Pat O'Neil B", ["Bow"]),
        ("roll Thug 1 Cl", ["Club"]),
        ("roll Zoë Sword --vs g", ["Good", "Great"]),
        ("roll Zoë Sword --vs=gr", ["--vs=Great"]),
        ("edit Zoë --skill Sword=Su", ["Sword=Superb"]),
        ("round --dice z", ["Zoë="]),
        ("attack Zoë Thug 1 --ra", ["--range"]),
        ("wound Zoë v", ["very-hurt"]),
        ("equip Zoë Gun --kind f", ["firearm"]),
        ("unequip Zoë ", ["Sword"]),
        ("rule dice=r", ["dice=rps"]),
        ("switch m", ["main"]),
        ("plugins disable ar", ["armor"]),
        ("export js", ["jsonl"]),
    ],
)
def test_completion(session, typed, offered):
    found = play._Completer(session).get_completions(Document(typed), CompleteEvent())
    assert [completion.text for completion in found] == offered


def test_the_status_line_fits_the_screen(fudge, session):
    fudge("fight start party Thug*")
    rows = play.status_text(session.campaign.view().overview(), 60).splitlines()
    assert rows[-1] == "To declare: Zoë, Pat O'Neil, Thug 1, Thug 2 and 8 more"
    assert max(map(len, rows)) < 60


def test_a_mistake_never_ends_the_prompt(fudge):
    lines = (
        "atack\nroll\nadd 'Bo\nplay\nundo 99\n--\nhelp roll\nadd Cy --json\nadd Di\nquit\nadd Ed\n"
    )
    result = fudge("play", stdin=lines)
    assert result.err.count("Error:") == 5 and "unexpectedly" not in result.err
    assert '"added":["Cy"]' in result.out and "Di joins" in result.out
    assert [one["name"] for one in fudge.json("show")["characters"]] == ["'Bo", "Cy", "Di"]


def test_one_against_three_in_a_real_terminal(fudge):
    fudge("add Zoë --skill Sword=Great --weapon Sword")
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "PYTHONUTF8": "1"}
    arguments = ["-m", "fudgelog.cli", "play"]
    terminal = pexpect.spawn(
        sys.executable,
        arguments,
        env=environment,
        dimensions=(24, 80),
        encoding="utf-8",
        timeout=60,
    )

    def prompted():
        # The status line is drawn once the terminal has said where the cursor is.
        terminal.expect_exact("\x1b[6n")
        terminal.send("\x1b[5;1R")

    def type_line(keys, expected):
        terminal.send(f"{keys}\r")
        terminal.expect_exact(expected)
        prompted()

    with terminal:
        prompted()
        type_line("add Thug --count 3 --skill Club=Fair --weapon Club", "Thug 3 wields Club")
        type_line("fight start party Thug*", "Fight 1 begins")
        terminal.expect_exact("To declare: Zoë, Thug 1, Thug 2 and Thug 3")
        terminal.send("att\t")
        terminal.expect_exact("ack")
        type_line(" Thug 1-3 Zoë", "Thug 3 attacks Zoë")
        terminal.send("round --ask\r")
        for who, dice in (("Zoë", "++00"), ("Thug 1", "-1"), ("Thug 2", "0"), ("Thug 3", "0")):
            terminal.expect(f"{who}, \\w+ \\w+: ")
            terminal.sendline(dice)
        terminal.expect_exact("Zoë hits Thug 1 by 3: Hurt (-1)")
        prompted()
        terminal.expect_exact("Round 2 | Zoë ok | Thug 1 Hurt -1")
        fudge("wound 'Thug 3' near-death")
        terminal.expect_exact("dying")
        terminal.send("half a line\x03")
        prompted()
        terminal.send("\x1b[A")
        terminal.expect_exact("round --ask")
        terminal.send("\x15\x04")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0


SHELLS = {
    "bash": 'eval "$(fudge completion bash)"; COMP_WORDS=(fudge roll Pat); COMP_CWORD=2;'
    ' _fudge_completion fudge; eval "echo ${COMPREPLY[0]}"',
    "zsh": "compdef() { :; }; compadd() { print -rl -- $completions; };"
    ' eval "$(fudge completion zsh)";'
    " words=(fudge roll Pat); CURRENT=3; _fudge_completion",
    "fish": 'fudge completion fish | source; complete -C "fudge roll Pat"',
}


@pytest.mark.parametrize("shell", SHELLS)
def test_each_shell_completes_a_name(session, shell):
    if not (shutil.which(shell) or os.environ.get("CI")):
        pytest.skip(f"{shell} is not installed")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [shell, "-c", SHELLS[shell]],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert (done.stdout.strip(), done.stderr) == ("Pat O'Neil", "")
