"""The match in `bench/`, whose verdicts decide which changes to the player are kept."""

import random
import runpy
import sys
from statistics import fmean

import pytest
from click.testing import CliRunner
from support import ROOT, unix_only

ODDS = runpy.run_path(str(ROOT / "bench" / "odds.py"))
ENGINE = """#!{}
import sys
for line in sys.stdin:
    if line.startswith(("START", "DONE", "TURN")):
        print("OK" if line.startswith("START") else "{}", flush=True)
"""


def pair(chance, elo):
    return fmean(chance.random() < 1 / (1 + 10 ** (-elo / 400)) for _ in range(2))


@pytest.mark.parametrize("elo", [0, 80])
def test_the_sequential_test_is_seldom_wrong(elo):
    chance, wrong = random.Random(elo), 0
    for _ in range(100):
        pairs = []
        while (verdict := ODDS["is_stronger"](pairs, 80)) is None:
            pairs.append(pair(chance, elo))
        wrong += verdict != bool(elo)
    assert wrong <= 10


def test_the_margin_holds_the_true_score_about_19_times_in_20():
    chance = random.Random(1)
    matches = [[pair(chance, 0) for _ in range(50)] for _ in range(400)]
    assert 0.91 < fmean(abs(fmean(each) - 0.5) < ODDS["margin"](each) for each in matches) < 0.98


@unix_only
def test_forfeits_are_counted_apart(tmp_path, monkeypatch):
    # A stand-in for ttt answers at once, so the time for a move can be more than any machine needs.
    for name, move in ("in-the-corner", "0,0"), ("off-the-board", "99,99"):
        (tmp_path / name).write_text(ENGINE.format(sys.executable, move))
        (tmp_path / name).chmod(0o755)
    monkeypatch.syspath_prepend(ROOT / "bench")
    monkeypatch.setattr("measure.TTT", str(tmp_path / "in-the-corner"))
    monkeypatch.setattr("openings.level_openings", lambda _: [[113, 114, 129, 97]])
    match = runpy.run_path(str(ROOT / "bench" / "match.py"))["match"]
    words = str(tmp_path / "off-the-board"), "--openings", "1", "--seconds", "3600"
    out = CliRunner().invoke(match, words, catch_exceptions=False).output
    assert out.endswith("0 won, 0 drawn, 0 lost, 2 forfeited by the other.\n")
