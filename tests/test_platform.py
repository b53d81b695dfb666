"""What differs between systems. These run on all of them, and `.ci/run` runs them under Wine."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
from clock import HANGING
from support import ENV, TTT, start, ttt, ttt_on_stopped_clock

BOTS = Path(__file__).with_name("bots")


def test_the_null_device_is_no_terminal():
    with open(os.devnull, "r+") as null:
        for args in ["score", "X-O-X----"], ["best"]:
            done = subprocess.run([TTT, *args], stdin=null, stdout=null, stderr=subprocess.PIPE)
            assert (done.returncode, done.stderr) == (0, b"")


def test_a_closed_pipe_ends_it_quietly():
    with start("enumerate", "--list", "--json") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_an_id_in_any_script_stays_as_it_is_in_piped_csv():
    env = {name: value for name, value in ENV.items() if name != "PYTHONIOENCODING"}
    record = '{"board": "X--------", "id": "中"}'.encode()
    command = [TTT, "winner", "--format", "csv", "--columns", "id"]
    printed = subprocess.check_output(command, input=record, env=env | {"LC_ALL": "C.UTF-8"})
    assert printed.decode().split() == ["id", "中"]


def test_a_table_writes_a_huge_count_so_that_no_spreadsheet_rounds_it():
    _, games = ttt("enumerate", "--size", 5, "--format", "csv", "--columns", "games").lines
    assert (games.isdigit(), int(games)) == (False, 12_123_953_291_699_459_229_254_400)


# Runs ttt, but reports how long it means to wait for a line, and then waits a minute instead.
REPORTING_WAITS = """
import sys
sys.path = [each for each in sys.path if each]  # Use the installed ttt, not the current folder.
from ttt_cli.__main__ import main
from ttt_cli.notation.source import Lines

def init(lines, read, real_init=Lines.__init__):
    def reporting(seconds):
        if 0 < seconds < float("inf"):
            print(seconds, file=sys.stderr, flush=True)
            seconds = 60
        return read(seconds)
    real_init(lines, reporting)

Lines.__init__ = init
main()
"""


def test_a_title_waits_for_the_table_that_follows_it_down_a_pipe():
    command = [sys.executable, "-c", REPORTING_WAITS, "best", "-q"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, env=ENV, **pipes) as process:
        process.stdin.write(b"Results of the run\n")
        process.stdin.flush()
        assert float(process.stderr.readline()) >= 1
        assert process.communicate(b"id,board\n1,X-O-X----\n")[0] == b"9\n"


def test_the_kernels_answer_on_two_threads():
    best = "best", "empty", "--time-limit", 0
    assert ttt(*best, "--size", 7, "--jobs", 2, "--json").record["outcome"] == "draw"
    assert ttt(*best, "--size", 15, "-k", 4, "--outcome-only", "-q").status == 0
    boards = ttt("sample", "-n", 3, "--seed", 1, "--size", 4, "--depth", 5).out
    assert [line.split()[3] for line in ttt("best", stdin=boards).lines] == ["12"] * 3


def test_a_python_bot_is_audited():
    run = ttt("audit", "--python", f"{BOTS / 'classic.py'}:first_empty", "--json")
    assert (run.record["diagnosis"][0]["name"], run.status) == ("first-empty", 1)


def test_a_console_game_is_audited():
    game = sys.executable, "-S", BOTS / "game.py", "first_empty", "begins"
    run = ttt("audit", "--console", "--type", "{cell}", "--json", "--", *game)
    assert run.record["diagnosis"][0]["name"] == "first-empty"


def test_a_silent_bot_and_its_child_are_ended_and_leave_nothing_in_the_json(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import subprocess, sys\n"
        "def bot(board):\n"
        "    child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
        "    open('pid', 'w').write(str(child.pid))\n"
        f"    {HANGING}\n"
        "    child.wait()\n"
    )
    run = ttt_on_stopped_clock(
        "audit", "--python", "bot.py:bot", "--as", "x", "--json", cwd=tmp_path
    )
    assert run.record["faults"][0]["kind"] == "timeout"
    try:
        status = psutil.Process(int((tmp_path / "pid").read_text())).status()
    except psutil.NoSuchProcess:
        status = psutil.STATUS_DEAD
    assert status in (psutil.STATUS_DEAD, psutil.STATUS_ZOMBIE)


def test_the_stub_that_opens_microsofts_store_is_not_taken_for_python(monkeypatch):
    from ttt_cli.bots import function

    monkeypatch.setattr(function.sys, "platform", "win32")
    paths = {"python": r"C:\Users\x\AppData\Local\Microsoft\WindowsApps\python.exe"}
    monkeypatch.setattr(function.shutil, "which", paths.get)
    assert function._users_python() == sys.executable
    paths["py"] = r"C:\Windows\py.exe"
    assert function._users_python() == paths["py"]
