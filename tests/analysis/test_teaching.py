"""The textbook's variants, and pictures."""

from xml.etree import ElementTree

import pytest
from support import ttt

import ttt_cli

SVG = "{http://www.w3.org/2000/svg}"


def nodes(node):
    return [node, *(each for child in node["children"] for each in nodes(child))]


def picture(*args, **options):
    run = ttt(*args, "--format", "svg", **options)
    root = ElementTree.fromstring(run.raw)
    return run, root.find(f"{SVG}desc").text, [text.text for text in root.iter(f"{SVG}text")]


def test_plain_scores_visit_the_known_number_of_nodes():
    args = "best", "--algorithm", "alphabeta", "--utility", "plain", "--stats", "--json"
    assert ttt(*args, "empty").record["stats"]["nodes"] == 18_297
    won = ttt(*args, "XO--X--O-", "--for", "o").record
    assert [won[name] for name in ("move", "score", "outcome", "depth")] == [3, -1, "loss", None]


def test_cut_off_at_two_plies_the_moves_have_the_known_values():
    run = ttt("tree", "--cutoff", 2, "--symmetry", "--json")
    root = run.record["root"]
    assert {child["move"]: child["score"] for child in root["children"]} == {1: -1, 2: -2, 5: 1}
    assert (run.record["proven"], run.record["cutoff"], run.status) == (False, 2, 0)


def test_a_cut_off_value_is_labelled_as_a_guess():
    run = ttt("best", "empty", "--algorithm", "alphabeta", "--cutoff", 2, "--json")
    fields = [run.record[name] for name in ("move", "score", "outcome", "proven")]
    assert (fields, run.status) == ([5, 1, None, False], 0)
    assert "a guess" in ttt("best", "empty", "--algorithm", "minimax", "--cutoff", 2).out


@pytest.mark.parametrize(("utility", "score", "depth"), [("plain", 100, None), ("depth", 107, 3)])
def test_a_finished_game_outranks_any_guess(utility, score, depth):
    result = ttt_cli.best("XO-X--O--", algorithm="minimax", cutoff=3, utility=utility)
    assert (result.score, result.outcome, result.depth, result.proven) == (
        score,
        "win",
        depth,
        True,
    )


def test_pruning_changes_no_value_under_a_cut_off():
    for position in ttt_cli.sample(40, seed=0):
        pruned, whole = (
            ttt_cli.best(position, algorithm=name, cutoff=3) for name in ("alphabeta", "minimax")
        )
        assert (pruned.move, pruned.score) == (whole.move, whole.score)


@pytest.mark.parametrize("algorithm", ["auto", "alphabeta"])
def test_a_blank_tree_shows_only_its_leaves(algorithm):
    args, blanked = ("tree", "XOXOO--X-", "--depth", 3), ["--blank", "--algorithm", algorithm]
    full, blank = (nodes(ttt(*args, "--json", *more).record["root"]) for more in ([], blanked))
    assert [each["score"] for each in blank] == [
        None if each["children"] else each["score"] for each in full
    ]
    assert not any(each["best"] or "alpha" in each for each in blank)
    assert "Fill in" in ttt(*args, "--blank", "--format", "dot").out


def test_the_variants_need_a_textbook_algorithm():
    run = ttt("best", "empty", "--cutoff", 2)
    assert (run.status, "--algorithm minimax" in run.err) == (2, True)


def test_a_sheet_and_its_key_keep_the_same_numbers():
    boards = "XO--X--O-\nXX-------\nXO--X--O-\n"
    _, questions, _ = picture("winner", stdin=boards)
    run, key, _ = picture("best", stdin=boards)
    assert ("3. X to move. Row 1: X, O, empty." in questions, "wins" in questions) == (True, False)
    assert ("3. X plays 9 and wins in 1 move." in key, run.status) == (True, 2)
    assert "2. This board could not be read" in key


def test_scores_and_reviews_are_drawn_and_described():
    _, words, texts = picture("score", "X---O---X", "--move", 3)
    assert (texts.count("-6"), "Move 3 is a blunder" in words, "3: -6" in words) == (2, True, True)
    _, words, _ = picture("review", "1 5 9 3 7 4 8")
    assert "O lost the game at ply 4" in words
    _, _, texts = picture("review", "--size", 15, "h8 i9", "--time-limit", 0.01)
    assert {"a", "15", "1", "2"} <= set(texts)


def test_a_picture_states_any_rule_that_its_reader_would_not_assume():
    _, words, _ = picture("winner", "--size", 4, "-k", 3, "--misere", "empty")
    assert words.startswith("X to move. 3 in a row loses.")


def test_an_id_stays_text_in_a_picture():
    _, words, _ = picture("winner", stdin='{"board": "X--------", "id": "<b>&\\u0007中"}')
    assert words.startswith("<b>&\\x07中: O to move.")


def test_a_position_draws_itself_in_a_notebook():
    drawn = ttt_cli.parse("X-O-X----")._repr_svg_()
    assert drawn + "\n" == ttt("winner", "X-O-X----", "--format", "svg").out


def nodes_visited(order):
    """Alpha-beta with plain scores from the empty board, written without ttt's code."""
    lines = "012", "345", "678", "036", "147", "258", "048", "246"
    count = 0

    def search(mine, theirs, alpha, beta):
        nonlocal count
        count += 1
        if any(theirs.issuperset(line) for line in lines):
            return -1
        best = None
        for cell in (cell for cell in order if cell not in mine | theirs):
            score = -search(theirs, mine | {cell}, -beta, -alpha)
            best, alpha = score if best is None else max(best, score), max(alpha, score)
            if alpha >= beta:
                break
        return best or 0

    search(set(), set(), -2, 2)
    return count


def test_the_order_of_the_cells_decides_how_many_nodes_alpha_beta_visits():
    args = "best", "empty", "--algorithm", "alphabeta", "--utility", "plain", "--stats", "--json"
    record = ttt(*args, "--zero-based", "--order", "4,0,2,6,8").record
    assert (record["move"], record["stats"]["nodes"]) == (4, nodes_visited("402681357"))
    best = ttt_cli.best("XO-XO-OX-", algorithm="minimax", order=[9, 6, 3])
    assert (best.move, "utility" in vars(best)) == (3, False)
    assert ttt_cli.best("XOXXOOO--", algorithm="minimax", order="c1", coords="chess").move == 8
    with pytest.raises(ttt_cli.BoardError, match="order= has 5 twice"):
        ttt_cli.best("empty", algorithm="minimax", order=[5, 5])


def test_a_tree_is_drawn_in_the_order_given():
    args = "tree", "--cutoff", 1, "--symmetry", "--coords", "chess", "--order", "b2 c1", "--json"
    children = ttt(*args).record["root"]["children"]
    assert [(child["name"], child["same"]) for child in children] == [
        ("b2", []),
        ("c1", [1, 3, 7]),
        ("b3", [4, 6, 8]),
    ]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["best", "empty", "--order", "5"], "add --algorithm"),
        (["tree", "--order", "4 0 2"], "add --zero-based"),
        (["tree", "--order", "centre"], "list of cells"),
        (["best", "empty", "--title", "Lesson"], "add --format svg"),
        (["strategy", "--format", "svg", "--title", "a" * 201], "shorten it"),
    ],
)
def test_a_bad_order_or_title_is_refused(args, words):
    run = ttt(*args)
    assert (run.status, words in run.err) == (2, True)


@pytest.mark.parametrize(
    "args", [("winner", "empty", "X--------"), ("review", 5, 1), ("strategy", "XO--X--O-")]
)
def test_a_title_heads_the_picture_as_plain_text(args):
    run, _, texts = picture(*args, "--title", "<b>É & \x1b")
    title = ElementTree.fromstring(run.raw).find(f"{SVG}title").text
    assert texts[0] == title == "<b>É & \\x1b"
