"""Each bug is diagnosed only in the bots that have it, and the odds match known values."""

import sys
from pathlib import Path

import mutants
import pytest
from support import slow, thinned, ttt, ttt_on_stopped_clock

CLASSIC = Path(__file__).with_name("classic.py")
BUGS = {
    "perfect": None,
    "perfect_at_random": None,
    "one_lapse": None,
    "one_missed_block": None,
    "first_empty": "first-empty",
    "centre_then_corners": "fixed-order",
    "no_depth": "no-depth",
    "sign_error": "wrong-side",
    "scores_swapped": "wrong-side",
    "always_maximises": "wrong-side",
    "forgets_a_diagonal": "missing-line",
    "forgets_columns": "missing-line",
    "rules_of_thumb": "shallow",
    "three_plies": "shallow",
    "four_plies": "shallow",
    "wins_or_gives_up": "draw-as-loss",
    "content_to_draw": "draw-as-win",
    "even_list": "random",
}
DETAILS = {
    "centre_then_corners": "5 1 3 7 9",
    "always_maximises": "As O it",
    "forgets_a_diagonal": "as if 3-5-7 did not",
    "forgets_columns": "1-4-7, 2-5-8 and 3-6-9",
    "rules_of_thumb": "within 2 plies",
    "three_plies": "within 3 plies",
    "four_plies": "within 4 plies",
}


def audit(name, *args):
    # ttt repeats its questions only while that is quick, so the clock would change the report.
    return ttt_on_stopped_clock("audit", "--python", f"{CLASSIC}:{name}", *args)


@slow
def test_each_bug_is_named_for_its_own_bot_alone():
    bots = [word for name in BUGS for word in ("--python", f"{CLASSIC}:{name}")]
    records = ttt("audit", *bots, "--repeat", 2, "--json").records
    found = {record["bot"].rpartition(":")[2]: record["diagnosis"] for record in records}
    assert {bot: [each["name"] for each in found[bot]] for bot in found} == {
        bot: [bug] if bug else [] for bot, bug in BUGS.items()
    }
    for bot, detail in DETAILS.items():
        assert detail in found[bot][0]["reason"]


def audit_mutant(bug, side, folder):
    (folder / "bot.py").write_text(mutants.source(bug))
    options = *mutants.OPTIONS, "--as", side, "--repeat", 1, "--json"
    return ttt("audit", "--python", "bot.py", *options, cwd=folder).record


@pytest.mark.parametrize("bug", thinned(mutants.BUGS, 100))
def test_a_minimax_with_one_bug_gets_no_false_name(bug, tmp_path):
    record = audit_mutant(bug, "o", tmp_path)
    names = {each["name"] for each in record["diagnosis"] if each["is_bug"]}
    assert names <= set(mutants.BUGS[bug][1])
    assert bool(record["evidence"]) == (not names and record["accuracy"] < 1)


def test_a_search_with_no_test_for_a_full_board_is_not_said_to_miss_a_line():
    # A command cannot be watched, so only its answers can rule the name out.
    program = mutants.source("no test for a full board, with depth") + (
        "import sys\nfor line in sys.stdin: print(move(*line.split()) + 1, flush=True)"
    )
    run = ttt("audit", "--as", "x", "--repeat", 1, "--", sys.executable, "-c", program)
    assert ("Its bug" in run.out, "In 83 answers, it gave up a forced win 3" in run.out) == (
        False,
        True,
    )


@slow
def test_slow_wins_are_a_remark_and_not_a_bug():
    out = ttt("audit", "--python", f"{CLASSIC}:no_depth", "--as", "x", "--repeat", 1).out
    assert ("A remark (no-depth)" in out, "bug" in out) == (True, False)


@slow
def test_the_odds_of_a_bot_that_states_even_chances_are_the_known_ones():
    record = audit("even_dict", "--json").record
    x, o = (record["sides"][side]["odds"] for side in "XO")
    assert (x["basis"], record["random"]) == ("exact", True)
    known = [737 / 1260, 8 / 63, 121 / 420]
    assert [x["win"], x["draw"], x["loss"]] == pytest.approx(known)
    assert [o["loss"], o["draw"], o["win"]] == pytest.approx(known)
    assert [x["worst_loss"], o["worst_loss"]] == pytest.approx([887 / 945, 191 / 192])


@slow
def test_the_odds_of_a_bot_that_just_plays_at_random_are_the_same():
    odds = audit("at_random", "--json", "--as", "o", "--repeat", 100).record["sides"]["O"]["odds"]
    assert odds["basis"] == "even"
    assert [odds["win"], odds["worst_loss"]] == pytest.approx([121 / 420, 191 / 192])


@slow
def test_probabilities_that_change_are_sampled():
    odds = audit("one_hot_at_random", "--json", "--as", "x").record["sides"]["X"]["odds"]
    assert (odds["basis"], odds["worst_loss"]) == ("even", 0)


def test_a_command_may_give_probabilities_too(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import json, sys\n"
        "for line in sys.stdin:\n"
        "    free = [i + 1 for i in range(4) if line.replace('/', '')[i] == '-']\n"
        "    print(json.dumps({i: 1 / len(free) for i in free}), flush=True)\n"
    )
    run = ttt("audit", "--size", 2, "--json", "--", sys.executable, tmp_path / "bot.py")
    assert run.record["sides"]["X"]["odds"] == {
        "win": 1,
        "draw": 0,
        "loss": 0,
        "worst_loss": 0,
        "basis": "exact",
    }


@slow
def test_a_rare_random_move_is_noticed_and_followed():
    record = audit("seldom_at_random", "--json", "--as", "o").record
    assert (record["random"], record["beatable"], record["diagnosis"]) == (True, True, [])
    assert record["sides"]["O"]["odds"]["basis"] == "sampled"
    assert 0.95 < record["accuracy"] < 1


@slow
def test_the_verdict_says_who_began_and_what_it_assumes():
    out = audit("perfect").out
    assert "As O, moving second: no opponent beats it" in out
    assert "assumes that the bot always answers a position in the same way" in out
    assert (
        "chooses at random. These results assume" in audit("perfect_at_random", "--repeat", 3).out
    )


def test_accuracy_is_the_share_of_answers_that_are_no_blunder():
    record = audit("rules_of_thumb", "--json").record
    blunders = sum(mistake["grade"] == "blunder" for mistake in record["mistakes"])
    assert record["accuracy"] == pytest.approx(1 - blunders / record["positions"])


@pytest.mark.parametrize(
    ("name", "advice"), [("from_one", "add --one-based"), ("column_first", "column first")]
)
@slow
def test_a_bot_that_is_misread_is_not_blamed_for_a_game_that_it_never_played(name, advice):
    record = audit(name, "--json").record
    assert (record["beatable"], record["mistakes"]) == (None, [])
    assert advice in record["faults"][0]["message"]


@slow
def test_a_bot_that_counts_from_one_is_perfect_once_that_is_stated():
    assert audit("from_one", "--one-based", "--strict").status == 0


@slow
def test_a_bot_with_another_bug_is_not_told_how_to_count():
    faults = audit("stuck_at_the_end", "--json").record["faults"]
    assert "from 0), but in this report's numbering cell 5 is taken" in faults[0]["message"]
    assert not any("seems to" in fault["message"] for fault in faults)


@slow
def test_a_bot_that_cannot_know_the_turn_is_shown_the_marks_swapped():
    record = audit("perfect", "--first", "o", "--json").record
    assert (record["beatable"], record["first"], record["mistakes"]) == (False, "O", [])
    assert "swapped" in record["notes"][0]
