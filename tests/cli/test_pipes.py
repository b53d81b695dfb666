"""Good manners as a filter."""

import os
import signal
import subprocess
import time

import pytest
from support import needs, shell, slow, start, ttt, unix_only

B = "X-O-X----"


def test_the_whole_game_goes_through_a_pipe():
    assert shell("ttt enumerate --list | ttt best | wc -l").out.strip() == "5478"


def test_it_serves_as_an_engine():
    with start("best", "-q") as engine:
        for question, answer in (B, "9"), ("X-O", "error"), (B, "9"), ("X---O---X O", "2"):
            engine.stdin.write(f"{question}\r".encode())
            engine.stdin.flush()
            assert engine.stdout.readline().decode().strip() == answer
        engine.stdin.close()
        assert engine.wait() == 2


def test_repeated_lines_get_the_same_answers_and_their_own_line_numbers():
    run = ttt("best", "--json", stdin=f"{B}\nXX-------\n\n" * 10_000 + f"{B}\n" * 30_000)
    records = run.records
    assert [record["line"] for record in records[1:20_000:2]] == list(range(2, 30_000, 3))
    assert (len(records), records[-1]) == (50_000, records[0])


def test_more_distinct_lines_than_the_cache_holds():
    stdin = "".join(f'{{"board": "{B}", "id": "{i:0>2000}"}}\n' for i in range(5000))
    assert [int(record["id"]) for record in ttt("winner", "--json", stdin=stdin).records] == [
        *range(5000)
    ]


def test_files_are_read_in_order_and_a_missing_one_loses_nothing_else(tmp_path):
    (tmp_path / "a.csv").write_text(f"Board\n2024\n\nid;board\n1;{B}\n2;X\n", encoding="utf-16")
    run = ttt("best", "-q", "-f", "a.csv", "-f", "gone", "-f", "-", stdin="X--------", cwd=tmp_path)
    assert (run.lines, run.status) == (["9", "error", "5"], 2)
    assert "a.csv, line 6: shape" in run.err
    assert "cannot read 'gone'" in run.err


def test_a_closed_pipe_ends_it_quietly():
    run = shell(f"yes -- {B} | ttt best | head -1; echo ${{PIPESTATUS[1]}}")
    assert (run.lines[-1], run.err) == ("141", "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize(
    "script",
    [f"ttt best {B} >/dev/full", "ttt --help >/dev/full", f"ttt best {B} >&-", "ttt best -f - <&-"],
)
def test_a_full_disk_or_a_closed_stream_is_one_line(script):
    run = shell(script)
    assert (run.status, run.err.count("\n")) == (2, 1)


@pytest.mark.parametrize("args", [["--size", "8", "--jobs", "2"], ["--size", "15"]])
@unix_only
def test_ctrl_c_stops_a_search(args):
    with start("best", "--time-limit", "0", *args) as process:
        side = int(args[1])
        process.stdin.write(b"X" * side * side + b"\nempty\n")
        process.stdin.flush()
        assert process.stdout.readline().startswith(b"error")
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
        assert process.stderr.read().count(b"\n") == 1


@slow
def test_a_line_or_document_past_32_mib_is_refused_and_the_rest_answered():
    run = ttt("best", stdin=b"X" * (33 << 20) + f"\n{B}\n".encode())
    assert [line.split("\t")[1] for line in run.lines] == ["limit", "O"]
    document = b"[\n" + (b" " * (1 << 20) + b"\n") * 33 + f"]\n{B}\n".encode()
    assert [line.split("\t")[1] for line in ttt("best", stdin=document).lines] == ["limit", "O"]


def on_a_terminal(*args, stdout=None, stdin=b"", **env):
    """The bytes that the command writes to a terminal."""
    pytest.importorskip("termios", reason="this needs a Unix terminal")
    import pty

    from support import ENV, clock_for, launcher

    ours, theirs = pty.openpty()
    subprocess.run(["stty", "cols", "80", "rows", "24"], stdin=theirs, check=True)
    given = {"input": stdin} if stdin else {"stdin": theirs}
    subprocess.run(
        [*launcher(clock_for(args)), *args],
        stdout=stdout or theirs,
        stderr=theirs,
        env=ENV | env,
        check=False,
        **given,
    )
    os.write(theirs, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    return shown.decode()


def test_colour_is_for_terminals_that_want_it():
    assert "\x1b[" in on_a_terminal("best", B)
    for env in {"NO_COLOR": "1"}, {"TERM": "dumb"}, {"TTT_PLAIN": "1"}:
        assert "\x1b" not in on_a_terminal("best", B, **env)


def test_at_a_terminal_with_no_board_it_says_how_to_give_one():
    assert f"try ttt best {B}" in on_a_terminal("best")


@slow
def test_long_work_shows_progress_on_a_terminal_only():
    args = "best", "--size", "15", "--time-limit", "1.3", "-q", "empty"
    assert "positions" in on_a_terminal(*args)
    assert "positions" not in ttt(*args).err
    slow = "best", "--size", "15", "--time-limit", "0.2", "--json"
    assert "lines" in on_a_terminal(*slow, stdout=subprocess.DEVNULL, stdin=b"empty\n" * 7)


@needs("parallel")
def test_gnu_parallel_gives_the_same_bytes(tmp_path):
    (tmp_path / "boards").write_text(ttt("enumerate", "--list").out)
    spread = shell(
        "parallel --will-cite --pipe --keep-order --block 20k ttt best < boards", cwd=tmp_path
    )
    assert spread.raw == ttt("best", "-f", tmp_path / "boards").raw


def test_a_terminal_gets_reasons_wrapped_within_their_column():
    lines = on_a_terminal("review", "1593748", NO_COLOR="1").splitlines()
    assert max(map(len, lines)) <= 80
    assert any(line.startswith(" " * 40) for line in lines)


def test_stats_keep_out_of_the_way_of_a_brief_answer():
    run = ttt("best", B, "-q", "--stats", "--algorithm", "minimax")
    assert (run.out, "Nodes: 933" in run.err) == ("9\n", True)
