"""The checker accepts our proofs, cannot be fooled, and needs every check that it makes."""

import ast
import json
import random
import subprocess
import sys
import types
from contextlib import suppress
from pathlib import Path

import pytest
from forger import accepted_steps, is_true, mutated, verdict
from oracle import Game
from support import EVERYTHING, ROOT, cases, slow, thinned, ttt

import ttt_cli
from ttt_cli import checker

SOURCE = Path(checker.__file__).read_text("utf-8")
# Files as users may have stored them. Never change or remove one: every later ttt must accept it.
STORED = sorted((ROOT / "tests" / "data" / "proofs").glob("*.json"))
FORGERIES = {case["trick"]: case["proof"] for case in cases("forgeries.jsonl")}
FORK = {"proof": 1, "board": "XX-X-O-O-", "size": "3x3", "k": 3, "misere": False, "turn": "O"}
FORK |= {
    "side": "X",
    "claim": "win",
    "positions": 1,
    "symmetries": [],
    "steps": [{"board": "XX-X-O-O-"}],
}
MIRROR = [3, 2, 1, 6, 5, 4, 9, 8, 7]
# Each is a change to `FORK`, and words from the refusal.
DAMAGE = [
    ({"proof": 2}, "only version 1"),
    ({"proof": True}, "only version 1"),
    ({"vanish": "after"}, "unknown field 'vanish'"),
    ({"\x1b[2J": 1}, r"unknown field '\x1b[2J'"),
    ({"side": "x"}, "side must be"),
    ({"claim": "loss"}, "claim must be"),
    ({"turn": None}, "turn must be"),
    ({"positions": 2}, "positions must be"),
    ({"size": "9"}, "size must be"),
    ({"size": "33x33"}, "at most 1024 cells"),
    ({"k": 3.0}, "k must be a number"),
    ({"misere": 0}, "misere must be true or false"),
    ({"board": "XX.X.O.O."}, "a board must be"),
    ({"blocked": [1]}, "a blocked cell has a mark"),
    ({"win_lines": [[1, 2, 3], [1, 4, 7], [5]]}, "a line must have k cells"),
    ({"symmetries": {}}, "symmetries must be a list"),
    ({"symmetries": [[*MIRROR, 1]]}, "every cell once"),
    ({"symmetries": [[2, 1, 3, 4, 5, 6, 7, 8, 9]]}, "changes the lines"),
    ({"symmetries": [MIRROR], "blocked": [9], "win_lines": [[1, 2, 3]]}, "moves a blocked cell"),
    ({"rule": "renju"}, "rule is not known"),
    ({"rule": "standard", "wrap": True}, "rule is not known"),
    ({"k": 4}, "k must be a number from 1 to 3"),
    ({"steps": [{"board": FORK["board"], "answers": [{}] * 10}]}, "more answers than cells"),
    ({"steps": [[]]}, "at step 1, a step must be a JSON object"),
    ({"steps": [{"board": FORK["board"], "answers": [{"move": 3, "step": 2}]}]}, "from 1 to 1"),
]
# Each is a wrong step for a true claim, and words from the refusal.
FLAWS = [
    (
        {"claim": "draw", "steps": [{"board": FORK["board"], "pairs": [[1, 2], [3, 5], [7, 9]]}]},
        "not free",
    ),
    (  # The second step lacks O's mark on 9, which is allowed only if a mark never hurts.
        {
            "rule": "standard",
            "board": "XO--X----",
            "positions": 2,
            "steps": [
                {"board": "XO--X----", "answers": [{"reply": 9, "move": 7, "step": 2}]},
                {"board": "XO--X-X--"},
            ],
        },
        "does not lead to step 2",
    ),
]


@pytest.fixture(scope="module")
def lone(tmp_path_factory):
    """Runs the printed checker in a Python that can import nothing but its standard library."""
    path = tmp_path_factory.mktemp("lone") / "checker.py"
    path.write_text(ttt("verify", "--source").out)

    def run(*args, proof=b""):
        command = [sys.executable, "-I", "-S", path, *args]
        return subprocess.run(command, input=proof, capture_output=True, timeout=90)

    return run


def test_the_checker_is_short():
    assert ttt("verify", "--source").out == SOURCE
    assert len(SOURCE.splitlines()) <= 400


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ("--as x", "X can always avoid losing.\nGame: 3x3, where a row of 3 or more wins."),
        ("--as o", "O can always avoid losing"),
        ("--misere", "a row of 3 or more loses"),
        ("--size 4 -k 3", "X can force a win"),
        ("--size 4 --as o", "O can always avoid losing"),
        ("--size 5x6 -k 4", "X can force a win"),
        ("--size 6 -k 5 --as o", "O can always avoid losing"),
        pytest.param("--size 5 -k 4 --as o", "O can always avoid losing", marks=slow),
        pytest.param("--size 4 -k 3 --misere", "O can force a win", marks=slow),
    ],
)
def test_the_lone_checker_accepts_our_proofs(lone, options, shown):
    done = lone("-", proof=ttt("strategy", "--json", *options.split()).raw)
    assert (done.returncode, shown in done.stdout.decode().replace("\r", "")) == (0, True)


def test_wins_on_15x15_are_accepted():
    if "python prover" in ttt("--version").out:
        pytest.skip("only the kernels can find these wins")
    for case in thinned(cases("gomoku-wins.jsonl")[:40], 14):
        found = ttt_cli.strategy(case["board"], turn=case["turn"], outcome_only=True, time_limit=0)
        assert (found.side, found.claim, ttt_cli.verify(found).verified) == (
            case["turn"],
            "win",
            True,
        )


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_stored_proofs_are_still_accepted(path):
    record, proof = ttt("verify", path, "--json").record, json.loads(path.read_bytes())
    assert record["verified"] is True
    for name in "side", "claim", "positions", "board", "wrap", "blocked", "win_lines":
        assert record.get(name) == proof.get(name)


def test_a_rule_that_a_record_stated_is_not_part_of_the_claim():
    assert "stated_rule does not apply" in ttt_cli.verify(FORK | {"stated_rule": "renju"}).message


@pytest.mark.parametrize(
    ("sides", "k", "wrap", "count"),
    [
        ([3, 3], 3, False, 8),
        ([3, 3], 3, True, 12),
        ([3, 3, 3], 3, False, 49),
        ([4, 4, 4], 4, False, 76),
        ([2, 3], 3, True, 8),
    ],
)
def test_the_checker_finds_the_lines_of_each_kind_of_board(sides, k, wrap, count):
    assert len(checker.straight_lines(sides, k, wrap)) == count


def test_whatever_it_accepts_after_a_mutation_is_true():
    chance, verdicts = random.Random(2), []
    games = [Game(3, 3, 3), Game(3, 4, 3), Game(4, 4, 3), Game(4, 4, 4), Game(3, 4, 3, True)]
    for game in games * (12 if EVERYTHING else 1):
        while not (drawn := game.random_position(chance, 8 if EVERYTHING else 7)):
            pass
        options = {"turn": drawn[1], "outcome_only": chance.random() < 0.7} | game.options
        proof = ttt_cli.strategy(drawn[0], **options).to_dict()
        for _ in range(120 * bool(proof["steps"])):
            changed = mutated(proof, chance)
            verdicts.append(verdict(checker, changed))
            assert verdicts[-1] or is_true(changed), changed
    assert min(verdicts.count(0), verdicts.count(1)) > len(verdicts) // 10


def test_whatever_it_accepts_from_a_forger_is_true():
    chance, accepted = random.Random(4), 0
    games = [Game(3, 4, 3), Game(3, 3, 3, True), Game(4, 4, 3), Game(3, 3, 3), Game(4, 4, 4)]
    for game in thinned(games * 6, 11):
        while not (drawn := game.random_position(chance, 6)):
            pass
        for claim in "win", "draw":
            for proof in accepted_steps(checker, game, drawn[0], claim, chance):
                assert is_true(proof), proof
                accepted += len(proof["steps"]) > 1
    assert accepted > 50


@pytest.mark.parametrize("trick", FORGERIES)
def test_a_false_claim_fails_and_the_position_is_named(trick):
    proof = FORGERIES[trick]
    if EVERYTHING or proof["board"].count("-") < 9:
        assert not is_true(proof)
    result = ttt_cli.verify(proof)
    boards = [each["board"] for each in (proof, *proof["steps"])]
    assert result.verified is False and any(f"(board {each})" in result.message for each in boards)


def is_sound(module):
    """Whether a copy of the checker gives the right verdict, for the right reason, on each case."""

    def refusal(proof):
        try:
            list(module.Checker(proof).checks())
        except (module.NotAProof, module.Fails) as fault:
            return str(fault)
        return ""

    return (
        all(verdict(module, proof) == 1 for proof in FORGERIES.values())
        and all(words in refusal(FORK | change) for change, words in DAMAGE + FLAWS)
        and 'no field "proof"' in refusal({})
        and all(
            verdict(module, json.loads(path.read_bytes())) == 0
            for path in STORED
            if "misere" in path.name or "4x5" in path.name
        )
        and module.main([]) == 2
    )


def is_a_check(node):
    """Whether a statement refuses something, or limits which extra marks are harmless."""
    starts = "require(", "expect(", "zone[", "step.zone[", "spare -=", "answered &=", "used |="
    is_simple = isinstance(node, (ast.Expr, ast.Assign, ast.AugAssign))
    return is_simple and SOURCE.splitlines()[node.lineno - 1].strip().startswith(starts)


def test_every_check_is_needed():
    assert is_sound(checker)
    checks, needless = list(filter(is_a_check, ast.walk(ast.parse(SOURCE)))), []
    for check in checks:
        lines, damaged = SOURCE.splitlines(), types.ModuleType("damaged")
        lines[check.lineno - 1 : check.end_lineno] = [" " * check.col_offset + "pass"]
        exec("\n".join(lines), vars(damaged))
        with suppress(KeyError, IndexError, TypeError, ValueError):  # A crash is a failure too.
            needless += [ast.unparse(check)] * is_sound(damaged)
    assert (needless, len(checks) > 40) == ([], True)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "cannot be read as JSON"),
        (json.dumps(FORK).encode()[:-9], "cannot be read as JSON"),
        (b"\xff\xfe\xfd", "cannot be read as JSON"),
        (b"[" * 100_000, "cannot be read as JSON"),
        (b'{"board": "X--------", "move": 5}', 'no field "proof"'),
    ],
    ids=["empty", "cut off", "bytes", "nested", "another answer"],
)
def test_a_file_that_is_no_proof_is_refused_by_both(lone, data, words):
    run, done = ttt("verify", "-", stdin=data), lone("-", proof=data)
    assert (run.status, done.returncode) == (2, 2)
    assert words in run.err and "ttt strategy --json" in run.err and words in done.stderr.decode()


def test_a_circular_proof_fails_in_both(lone):
    data = json.dumps(FORGERIES["a step relies on itself"])
    run, done = ttt("verify", "-", stdin=data), lone("-", proof=data.encode())
    assert (run.status, done.returncode, "circular" in run.out) == (1, 1, True)
    assert run.lines == done.stdout.decode().splitlines()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_proof_that_was_reformatted_and_saved_on_windows_still_holds(encoding):
    text = json.dumps(FORK, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert ttt("verify", "-", stdin=text.encode(encoding)).status == 0


def test_the_limits_stop_a_check_without_a_verdict():
    path = ROOT / "tests" / "data" / "proofs" / "v1-5x6-win.json"
    run = ttt("verify", path, "--json", "--time-limit", 0.01)
    assert (run.status, run.record["verified"]) == (3, None)
    run = ttt("verify", path, "--json", "--memory", "16K")
    assert (run.status, run.record["error"], "raise --memory" in run.err) == (2, "limit", True)


def test_a_missing_file_is_named(lone):
    assert "cannot read 'nothing.json'" in ttt("verify", "nothing.json").err
    assert lone("nothing.json").returncode == 2
