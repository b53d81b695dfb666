import subprocess

import pytest
from oracle import NORMAL, OTHER, sign
from support import needs, ttt


def walk(node, ply=0):
    yield node, ply
    for child in node["children"]:
        yield from walk(child, ply + 1)


def true_score(board, turn, ply):
    if NORMAL.is_over(board):
        score = -10 if NORMAL.lines_of(board, OTHER[turn]) else 0
    else:
        score = max(NORMAL.scores(board, turn).values())
    return (score - sign(score) * ply) * (-1) ** ply


@pytest.mark.parametrize("fold", [[], ["--symmetry"]])
@pytest.mark.parametrize("algorithm", ["auto", "minimax", "alphabeta"])
def test_scores_and_bounds_are_true_and_the_best_line_is_marked(algorithm, fold):
    tree = ttt("tree", "X---O---X", "--depth", 3, "--algorithm", algorithm, "--json", *fold).record
    nodes = list(walk(tree["root"]))
    assert len(nodes) == tree["nodes"]
    for node, ply in nodes:
        truth = true_score(node["board"], "OX"[ply % 2], ply)
        assert sign(node["score"] - truth) in {"upper": (0, 1), "lower": (0, -1)}.get(
            node.get("bound"), (0,)
        )
        assert node["level"] == ["max", "min"][ply % 2]
    assert [(ply, node["score"]) for node, ply in nodes if node["best"]] == [
        (i, 0) for i in range(4)
    ]


@pytest.mark.parametrize("board", ["X-O-X----", "empty"])
def test_a_full_alphabeta_tree_has_the_nodes_that_best_counts(board):
    args = board, "--algorithm", "alphabeta", "--json"
    drawn = list(walk(ttt("tree", "--depth", 9, *args).record["root"]))
    assert len(drawn) == ttt("best", "--stats", *args).record["stats"]["nodes"]


def test_symmetry_folds_equivalent_moves():
    root = ttt("tree", "--symmetry", "--json").record["root"]
    assert [(n["move"], n["same"]) for n in root["children"]] == [
        (1, [3, 7, 9]),
        (2, [4, 6, 8]),
        (5, []),
    ]
    assert sum(len(node["children"]) for node in root["children"]) == 12


def test_text_shows_levels_bounds_and_cuts():
    args = "tree", "XOXOO--X-", "--algorithm", "alphabeta"
    assert "|-- X 7  XOX/OO-/XX-  MIN  <=-8  alpha 0, beta +inf" in ttt(*args).lines
    assert "|   `-- cut: 9" in ttt(*args).lines
    spoken = "After 7: MIN to move; score at most -8; alpha 0, beta +infinity; cut 9."
    assert spoken in ttt(*args, "--plain").lines
    assert "(also 3, 7 and 9)" in ttt("tree", "--symmetry").out


def test_limits():
    assert ttt("tree", "--depth", 7, "--json").record["error"] == "limit"
    for algorithm in "auto", "alphabeta":
        run = ttt("tree", "--size", 9, "--depth", 1, "--time-limit", 0.02, "--algorithm", algorithm)
        assert (run.status, "Not proven" in run.out) == (3, True)


@needs("dot")
def test_graphviz_draws_it_without_complaint():
    dot = ttt("tree", "XOXOO--X-", "--algorithm", "alphabeta", "--format", "dot").out
    drawn = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, text=True, check=True)
    assert "Error" not in drawn.stderr
    assert "Warning" not in drawn.stderr
    assert all(word in drawn.stdout for word in (">MAX<", ">MIN<", ">cut<"))


def test_a_tree_that_time_cut_short_leaves_out_a_large_level_with_no_scores():
    tree = ttt("tree", "--size", 15, "--time-limit", 0.02, "--json").record
    plies = [ply for _, ply in walk(tree["root"])]
    assert (tree["proven"], tree["nodes"], len(plies), max(plies)) == (False, 226, 226, 1)
    small = ttt("tree", "--size", 6, "--misere", "--time-limit", 0.02, "--json").record
    assert small["nodes"] == len(list(walk(small["root"]))) == 1 + 36 + 36 * 35


def test_a_tree_that_does_not_fit_names_the_cures_that_are_left():
    args = "tree", "--depth", 6, "--memory", "1M"
    assert "raise --memory, or lower --depth, or add --symmetry" in ttt(*args).err
    assert ttt(*args, "--symmetry").err.endswith("raise --memory, or lower --depth\n")
