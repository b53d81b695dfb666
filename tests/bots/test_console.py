"""Whole console games, played through their prompts."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import IS_WINDOWS, needs, slow, ttt, ttt_on_stopped_clock

GAME = Path(__file__).with_name("game.py")
IN_C = r"""
#include <stdio.h>
int main(void) {
    char b[9] = {0};
    for (int turn = 0; turn < 5; turn++) {
        int row = 9, col = 9, i;
        for (i = 0; i < 9; i++) printf(" %c %s", b[i], i % 3 < 2 ? "|" : "\n");
        while (row > 2 || col > 2 || row < 0 || col < 0 || b[3 * row + col]) {
            printf("Where to? ");
            scanf("%d,%d", &col, &row);
        }
        b[3 * row + col] = 'o';
        for (i = 0; i < 9 && b[i]; i++);
        if (i < 9) b[i] = 'x';
    }
}
"""


def audit(game, *options):
    if IS_WINDOWS and "WINEPREFIX" in os.environ and "--type" not in options:
        pytest.skip("Wine 8 gives no other process's processor time, which trying many ways needs")
    command = sys.executable, "-S", GAME, *game.split()
    return ttt_on_stopped_clock("audit", "--console", *options, "--", *command)


@slow
def test_a_game_that_begins_and_asks_a_question_gets_the_verdict_of_its_function():
    run = audit("rules_of_thumb asks begins keypad key sleeps", "--answer", "y", "--json")
    classic = GAME.with_name("classic.py")
    direct = ttt("audit", "--python", f"{classic}:rules_of_thumb", "--as", "x", "--json").record
    assert (list(run.record["sides"]), run.record["first"], run.status) == (["O"], "O", 0)
    assert run.record["positions"] == direct["positions"]
    assert run.record["sides"]["O"]["odds"] == pytest.approx(direct["sides"]["X"]["odds"])
    assert "the bot begins, and a move is typed as '{keypad}'" in run.record["notes"][0]


@pytest.mark.parametrize(
    ("habits", "options", "template"),
    [
        ("two-prompts hides-its-win", [], "{row0}\\n{col0}"),
        ("chess tall", [], "{colletter}{up}"),
        (
            "semicolon c",
            ["--type", "{row};{col}", "--marks", "X,C, ", "--repeat", 2],
            "{row};{col}",
        ),
        ("reads-ahead", ["--type", "{cell}"], "{cell}"),
    ],
)
@slow
def test_the_way_of_typing_is_learned_and_the_bug_named(habits, options, template):
    record = audit(f"first_empty begins {habits}", "--json", *options).record
    assert record["sides"]["O"]["questions"] >= record["positions"] * (
        2 if "--repeat" in options else 1
    )
    assert (record["beatable"], record["faults"]) == (True, [])
    assert record["diagnosis"][0]["name"] == "first-empty"
    assert f"'{template}'" in record["notes"][0]


@slow
def test_a_game_that_tosses_a_coin_and_plays_at_random_is_followed():
    run = audit("at_random tosses", "--json")
    side = run.record["sides"]["O"]
    assert (run.record["random"], side["began"], run.status) == (True, ["O", "X"], 1)
    game = ttt("review", "--turn", run.record["first"], *side["losing_game"], "--json").record
    assert game["winner"] == "X"


@needs("cc")
@slow
def test_a_game_in_c_that_spins_on_bad_input(tmp_path):
    subprocess.run(
        ["cc", "-w", "-xc", "-", "-o", tmp_path / "game"], input=IN_C.encode(), check=True
    )
    record = ttt("audit", "--console", "--json", "--", tmp_path / "game").record
    assert (list(record["sides"]), record["diagnosis"][0]["name"]) == (["X"], "first-empty")
    assert "'{col0},{row0}'" in record["notes"][0]


@slow
def test_a_limit_stops_the_runs_of_a_game_that_never_pauses(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = audit("perfect counts-runs runs", "--type", "{cell}", "--memory", "1K")
    assert (run.status, "raise --memory" in run.err) == (2, True), run.err
    assert len((tmp_path / "runs").read_text()) < 100  # The whole audit takes hundreds.


@slow
def test_a_game_that_quits_has_a_fault_and_no_verdict():
    record = audit("perfect quits", "--json").record
    assert (record["beatable"], record["faults"][0]["kind"]) == (None, "crash")


@pytest.mark.parametrize(
    ("game", "options", "shown", "advice"),
    [
        ("perfect asks", [], "Please answer y.", "--answer TEXT"),
        ("perfect keypad", ["--type", "{cell}"], "Your move:", "did not land where --type says"),
        ("perfect overwrites", ["--type", "{cell}"], "[ttt typed '1']", "--type"),
    ],
)
@slow
def test_a_game_that_cannot_be_followed_is_shown(game, options, shown, advice):
    run = audit(game, "--timeout", 0.6, *options)
    assert (run.status, shown in run.err, advice in run.err) == (2, True, True), run.err
