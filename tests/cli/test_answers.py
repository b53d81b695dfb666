"""What each command prints, through the real command."""

import csv
import io
import json
import re

import pytest
from support import shell, thinned, ttt

from ttt_cli.analysis.result import Stats
from ttt_cli.report.prose import stats_line

B = "X-O-X----"
ABOUT = ["board", "size", "k", "misere", "first", "turn", "status", "winner", "canonical"]


def test_best_draws_the_board_and_gives_the_reason():
    assert ttt("best", B).lines == [
        "O plays 9 (row 3, column 3): it blocks 1-5-9 and threatens 3-6-9.",
        "A draw with best play.",
        "",
        " X | 2 | O",
        "---+---+---",
        " 4 | X | 6",
        "---+---+---",
        " 7 | 8 |[9]",
    ]


@pytest.mark.parametrize(
    ("args", "first"),
    [
        (["best", "XO--X--O-"], "X wins in 1 move (score +9)."),
        (["score", "XO--X--O-"], "X is to move. X wins in 1 move (score +9)."),
        (["review", "1 5 9 3 7 4 8"], "X wins on 7-8-9."),
        (["best", "empty"], "A draw with best play."),
    ],
)
def test_the_result_comes_first_and_once(args, first):
    opening, _, rest = ttt(*args).out.partition("\n\n")
    assert (first in opening, first in rest) == (True, False)


def test_the_scale_is_explained_only_where_scores_are_listed():
    scale = "The further a score is from 0, the sooner the game ends."
    assert scale in ttt("score", B).out
    assert scale in ttt("review", "1 5").out
    assert scale not in ttt("best", B).out + ttt("score", "XXXOO----").out
    estimates = ttt("score", "--size", 15, "h8 i9", "--time-limit", 0.01).out
    assert (scale in estimates, "~ marks an estimate" in estimates) == (False, True)


def test_a_large_board_shows_only_the_best_few_moves():
    board = ttt("score", "--size", 15, "h8 i9", "--time-limit", 0.01).out.split("\n\n")[1]
    assert (board.count("~"), board.count(".")) == (6, 225 - 2 - 6)


def picture_texts(*args):
    return re.findall(">([^<]+)</text>", ttt(*args, "--format", "svg").out)


def test_a_picture_tells_plies_from_cell_numbers():
    assert picture_texts("review", "5 1")[:5] == ["ply 2", "1", "2", "3", "4"]
    assert "are plies" in " ".join(picture_texts("review", "--size", 9, "-k", 2, "1 9 2"))


def test_a_picture_shows_best_play_when_asked():
    texts = picture_texts("best", B, "--pv")
    assert (texts[texts.index("ply 1") + 1], texts[texts.index("ply 6") + 1]) == ("9", "8")
    assert "ply 1" not in picture_texts("best", B)
    assert "9 6 4 7 2 8" in picture_texts("score", B, "--pv")


def test_winner_shows_how_it_filled_in_missing_cells():
    run = ttt("winner", "XOXOXO", "X")
    assert run.lines[::2] == ["X wins on 3-5-7.", " X | O |[X]", " O |[X]| O", "[X]| 8 | 9"]
    assert "XOX/OXO/X--" in run.err


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["winner", B], "No winner yet: O is to move."),
        (["winner", "XOXXOOOXX"], "A draw"),
        (["winner", "O-OXXX-O-"], "only if O began"),
        (["winner", "--misere", "XXXOO----"], "O wins: X completed 1-2-3."),
        (["winner", "--unchecked", "OOO---XXX"], "cannot arise"),
        (["winner", "--plain", B], "Row 1: X, empty, O."),
        (
            ["--plain", "winner", "--size", 7, "X"],
            "Row 1: X in column 1.\nThe rest of the 7 by 7 board",
        ),
        (["best", "XXXOO----"], "X wins on 1-2-3. There is no move to play."),
        (
            ["best", "X---O---X", "--all", "--pv"],
            "Just as good: 4, 6 and 8.\nBest play: 2 8 7 3 6 4.",
        ),
        (
            ["best", "XO--X--O-", "--for", "o"],
            "X wins in 1 move (score -9 for O)",
        ),
        (["best", B, "--algorithm", "minimax", "--stats"], "Engine: minimax. Nodes: 933."),
        (["best", B, "--zero-based"], "O plays 8 (row 2, column 2): it blocks 0-4-8"),
        (["score", "XO--X--O-"], " +7 |  O |[+9]"),
        (["score", "XXXOO----"], "The score is -10 for O."),
        (["score", B, "--move", "2,1"], "Move 4 is a blunder (-8). It lets X win: X replies 9"),
        (["score", B, "--move", "centre"], "That answer could not be read."),
        (
            ["score", B, "--plain", "--pv"],
            "move 9, score 0, outcome draw, grade best, best play 9 6 4",
        ),
        (["enumerate", "--symmetry"], "games             255,168            26,830\n  X wins  "),
        (
            ["enumerate", "--values", "--by-ply", "--plain"],
            "ply 5, boards 1,260, games ending 1,440",
        ),
    ],
)
def test_text_for_people(args, words):
    run = ttt(*args)
    assert (words in run.out, run.status) == (True, 0), run.out
    assert run.out.isascii()


def test_plain_can_be_set_in_the_environment():
    assert "|" not in ttt("score", B, env={"TTT_PLAIN": "1"}).out


@pytest.mark.parametrize(
    ("args", "lines"),
    [
        (["winner"], [f"{B}\tnone", "error\tcounts", "XXXOO----\tX"]),
        (["winner", "-q"], ["none", "error", "X"]),
        (["best"], [f"{B}\tO\t9\t0\tdraw", "error\tcounts", "XXXOO----\tnone\tnone\t-10\tloss"]),
        (["best", "-q", "--all"], ["9", "error", "none"]),
        (
            ["score"],
            [f"{B}\tO\t2:-8 4:-8 6:-8 7:-8 8:-8 9:0", "error\tcounts", "XXXOO----\tnone\tnone"],
        ),
        (["score", "-q"], ["0", "error", "-10"]),
        (["score", "-q", "--move", "2"], ["blunder", "error", "illegal"]),
    ],
)
def test_a_stream_gets_one_line_per_position(args, lines):
    boards = [B, "XX-------", "XXXOO----"]
    piped, given = ttt(*args, stdin="\n".join(boards)), ttt(*args, *boards)
    assert piped.lines == given.lines == lines
    assert piped.status == given.status == 2
    assert piped.err.startswith("ttt: line 2: counts: ")


def test_options_add_fields_to_a_stream_line():
    best = ttt("best", "--pv", "--stats", "--algorithm", "auto", stdin=B).lines[0].split("\t")
    assert (best[5], len(best)) == ("9 6 4 7 2 8", 9)
    score = ttt("score", "--move", 9, "--stats", stdin=B).lines[0].split("\t")
    assert (score[3], len(score)) == ("best", 7)


def test_json_fields():
    scored = ["score", "outcome", "depth"]
    assert list(ttt("winner", B, "--json").record) == [*ABOUT, "lines"]
    best = ttt("best", B, "--json", "--all", "--pv", "--stats").record
    placed = ["move", "row", "col", *scored]
    assert list(best) == [
        *ABOUT,
        "perspective",
        *placed,
        "proven",
        "best",
        "pv",
        "stats",
        "tags",
        "reason",
    ]
    assert list(best["stats"]) == ["engine", "nodes", "ms"]
    score = ttt("score", B, "--format", "json", "--move", 9).record
    assert list(score) == [*ABOUT, "perspective", *scored, "proven", "moves", "played"]
    assert list(score["played"]) == [
        *placed,
        "grade",
        "tags",
        "reason",
        "traps",
        "replies",
        "missed",
        "better",
        "read",
    ]
    assert score["played"] == score["moves"][-1] | {"missed": None, "better": [], "read": "whole"}
    error = ttt("best", "--json", stdin='{"id": [1], "board": "X"}').record
    assert list(error) == ["line", "input", "error", "message", "id"]


@pytest.mark.parametrize("form", ["json", "csv", "tsv"])
@pytest.mark.parametrize(
    "game", [["--size", "2x4", "-k", 3, "--misere", "--first", "o"], ["X---O----"]]
)
def test_its_own_output_reads_back_as_the_same_game(form, game):
    lines = thinned(ttt("enumerate", "--list", "--json", *game).lines, 7)
    written = ttt("best", "--format", form, stdin="\n".join(lines)).out
    read_back = ttt("winner", "--json", stdin=written).records
    assert [{name: record[name] for name in ABOUT} for record in read_back] == [
        *map(json.loads, lines)
    ]


def test_options_override_a_record():
    record = '{"board": "XX--OO----------", "k": 4, "move": 16}'
    assert ttt("score", "-q", "-k", 3, "--move", 3, stdin=record).lines == ["best"]


def test_tables_are_safe_for_spreadsheets():
    ids = ["=1+1", "+1", "-1", "@x", "a\x1b[31m\nb", 'say "hi", twice']
    stdin = io.StringIO()
    csv.writer(stdin).writerows(
        [["id", "board"], *([each, "--XOX-XO-"] for each in ids), ["=2", "X"]]
    )
    rows = list(csv.DictReader(ttt("winner", "--format", "csv", stdin=stdin.getvalue()).lines))
    assert [row["id"] for row in rows] == [
        "'=1+1",
        "'+1",
        "'-1",
        "'@x",
        "a\\x1b[31m\\nb",
        ids[-1],
        "'=2",
    ]
    assert (rows[0]["board"], rows[0]["lines"], rows[-1]["error"]) == (
        "..XOX.XO.",
        "3 5 7",
        "shape",
    )


def test_markdown_escapes_what_it_echoes():
    stdin = f'{{"id": "a|b<i>", "board": "{B}"}}\n{{"id": -5, "board": "{B}"}}'
    header, rule, first, second = ttt("winner", "--format", "markdown", stdin=stdin).lines
    assert first.startswith(f"| {B} |")
    assert first.endswith("| a\\|b\\<i\\> |  |")
    assert second.endswith("| -5 |  |")
    assert header.count("|") == rule.count("|") == second.count("|")


def test_score_and_enumerate_as_tables():
    rows = list(csv.DictReader(ttt("score", B, "XXXOO----", "--format", "csv").lines))
    assert [(row["move"], row["score"]) for row in rows][-3:] == [
        ("8", "-8"),
        ("9", "0"),
        ("", "-10"),
    ]
    assert len(ttt("score", B, "--move", 2, "--format", "tsv").lines) == 2
    counts = list(
        csv.DictReader(ttt("enumerate", "--symmetry", "--by-ply", "--format", "csv").lines)
    )
    assert (counts[2]["games"], counts[2]["symmetry_boards"], counts[2]["ply_boards"]) == (
        "255168",
        "765",
        "72",
    )
    assert len(ttt("enumerate", "--list", "XOXOO--X-", "--format", "csv").lines) == 1 + 12


def test_an_escape_code_in_an_error_stays_text():
    run = ttt("best", "-f", "\x1b[2J", "X-O-\x1b[2J")
    assert "\x1b" not in run.out + run.err
    assert run.err.count("\\x1b") == 2


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_narrow_encoding_loses_nothing(encoding):
    stdin = f"id,board\n❌,{B}\n2,X→O\n"
    run = ttt("best", "--format", "csv", stdin=stdin, env={"PYTHONIOENCODING": encoding})
    assert "\\u274c" in run.out
    assert "\\u2192" in run.err


def test_the_labelled_set_with_no_two_symmetric_positions():
    labelled = "ttt enumerate --list --symmetry | ttt best | grep -v none"
    pipeline = f"{labelled} | cut -f5 | sort | uniq -c"
    assert shell(pipeline).out.split() == ["148", "draw", "89", "loss", "390", "win"]


def test_a_long_time_is_written_out_in_full():
    assert stats_line(Stats(engine="compiled", nodes=1, ms=1_800_000.0)).endswith(" 1800000 ms.")
