import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ttt

import ttt_cli

B = "X-O-X----"


@pytest.mark.parametrize(
    ("function", "command"),
    [
        (ttt_cli.winner, "winner"),
        (ttt_cli.best, "best"),
        (ttt_cli.score, "score"),
        (ttt_cli.count, "enumerate"),
    ],
)
def test_attributes_are_the_json_fields(function, command):
    result = function(B, zero_based=True)
    assert result.to_dict() == ttt(command, B, "--json", "--zero-based").record
    assert list(vars(result)) == list(result.to_dict())


def test_large_counts_are_text_in_a_dict_as_in_json():
    assert ttt_cli.count(size=5).to_dict() == ttt("enumerate", "--size", 5, "--json").record


def test_a_review():
    result = ttt_cli.review([1, 5, 9, 3, 7, 4, 8])
    assert isinstance(result, ttt_cli.Review)
    assert result.to_dict() == ttt("review", "1 5 9 3 7 4 8", "--json").record
    assert ttt_cli.review("2 9", start=B).decided_at == 1
    assert ttt_cli.review("b2 b2 a1", on_illegal="skip").moves[1].fault == "taken"


def test_an_audit_of_a_callable():
    first_empty = ttt_cli.audit(lambda cells: cells.index(0), board="flat", marks=(1, -1, 0))
    assert (first_empty.beatable, first_empty.diagnosis[0].name) == (True, "first-empty")
    assert json.loads(json.dumps(first_empty.to_dict()))["sides"]["O"]["odds"]["worst_loss"] == 1
    own = ttt_cli.audit(
        lambda rows, turn: ttt_cli.best(rows, turn=turn).move, one_based=True, side="x"
    )
    assert (own.beatable, own.mistakes) == (False, ())
    assert "SystemExit" in ttt_cli.audit(lambda rows: sys.exit(1)).faults[0].message
    with pytest.raises(TypeError, match="moves"):
        ttt_cli.audit(lambda rows: 0, moves=[5])
    assert "ZeroDivisionError" in ttt_cli.audit(lambda rows: 1 / 0).faults[0].message


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ttt_cli.best("XX-------"), "add unchecked=True to"),
        (lambda: ttt_cli.best("X-/-O"), 'add size="2x2"'),
        (lambda: ttt_cli.best("XX-------", unchecked=True), 'add turn="x" or turn="o"'),
        (lambda: ttt_cli.parse(B).play(0), "zero_based=True"),
        (lambda: ttt_cli.parse(B, moves="a1"), 'coords="chess" or coords="sheet"'),
        (lambda: ttt_cli.best("--xoz --abc or so"), "'--xoz --abc or so'"),
    ],
)
def test_errors_name_keywords(call, words):
    with pytest.raises(ttt_cli.BoardError) as caught:
        call()
    assert words in str(caught.value)


def test_the_recursion_limit_is_left_as_it_was():
    # Each node reads the clock once, so the search stops after 1,500 nodes, deep in the tree.
    before = sys.getrecursionlimit()
    ttt_cli.best("empty", size=32, k=32, algorithm="minimax", time_limit=1.5)
    assert sys.getrecursionlimit() == before


def test_results_are_immutable_values():
    result = ttt_cli.score(B)
    assert {result, ttt_cli.score(ttt_cli.parse(B)), pickle.loads(pickle.dumps(result))} == {result}
    assert repr(result).startswith(f"Score(board='{B}'")
    with pytest.raises(AttributeError):
        result.score = 1
    with pytest.raises(AttributeError):
        del result.score


def test_numbering_from_0_makes_no_difference_to_what_a_position_is():
    from_one, from_zero = ttt_cli.parse(B), ttt_cli.parse(B, zero_based=True)
    assert {from_one} == {from_zero} == {pickle.loads(pickle.dumps(from_zero))}
    assert from_one.play(9) == from_zero.play(8)
    assert (from_one != from_zero, from_one != from_zero.play(8)) == (False, True)


def test_results_check_their_fields():
    result = ttt_cli.best(B)
    with pytest.raises(TypeError, match="typo"):
        type(result)(**vars(result), typo=1)
    with pytest.raises(TypeError, match="reason"):
        type(result)(**{name: value for name, value in vars(result).items() if name != "reason"})


def test_a_board_may_be_rows_or_an_array():
    class Array:
        def tolist(self):
            return [[1.0, 0.0, -1.0], [0.0, 1.0, 0.0], [0.0, 0.0, 0.0]]

    rows = [["X", None, "O"], [None, "X", None], [None] * 3]
    for board in rows, ("X O", " X ", "   "), Array(), {"board": B}:
        assert ttt_cli.best(board).move == 9


@pytest.mark.parametrize(
    ("board", "options", "name"),
    [
        ("X-O", {}, "shape"),
        (None, {}, "syntax"),
        (B, {"turn": "z"}, "syntax"),
        ("empty", {"size": 40}, "limit"),
    ],
)
def test_bad_input_raises_a_named_value_error(board, options, name):
    with pytest.raises(ValueError) as caught:
        ttt_cli.best(board, **options)
    assert pickle.loads(pickle.dumps(caught.value)).name == name


def test_misuse():
    with pytest.raises(TypeError, match="parse"):
        ttt_cli.best(ttt_cli.parse(B), misere=True)
    with pytest.raises(ValueError, match="algorithm"):
        ttt_cli.best(B, algorithm="minimax", pv=True)
    with pytest.raises(ValueError, match="jobs"):
        ttt_cli.best(B, jobs=-1)
    assert ttt_cli.best(B, memory=1e9, misere="false") == ttt_cli.best(B)
    assert not hasattr(ttt_cli, "solve")
    assert "best" in dir(ttt_cli)


def test_threads_do_not_disturb_each_other():
    boards = ["-" * i + "X" + "-" * (15 - i) for i in range(16)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda board: ttt_cli.score(board, k=3), boards))
    assert together == [ttt_cli.score(board, k=3) for board in boards]


def test_it_loads_nothing_of_the_command_line():
    script = f"import sys, ttt_cli; ttt_cli.best('{B}'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "ttt_cli.api" in loaded
    assert not [name for name in loaded if name.startswith(("click", "numpy", "ttt_cli.cli"))]
