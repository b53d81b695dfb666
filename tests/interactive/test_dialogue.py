from support import ttt


def play(moves, *args):
    run = ttt("play", *args, stdin=moves.replace(",", "\n") + "\n")
    assert (run.status, run.err) == (0, "")
    return run.out


def test_two_players_a_tally_and_the_move_that_lost():
    out = play("1,2 2,9,3,7,4,8,5,hint,new,1,4,2,5,3,undo,tally,quit,9", "--two-player")
    assert "X wins on 7-8-9.\nO lost the game at ply 4 by playing 3" in out
    assert "The game is over, so 5 cannot be played." in out
    tallies = [line for line in out.splitlines() if line.startswith("Tally")]
    assert [line.split()[2] for line in tallies] == ["1,", "2,", "1,"]
    assert out.count("X plays 9") == 1


def test_a_bad_move_is_explained_and_asked_again():
    out = play("5,5,0,4 4,pizza,,\x1b[2J,undo,undo", "--plain")
    for words in "taken by X", "no cell 0", "no row 4", "'pizza' is not a move", "no move to take":
        assert words in out
    assert out.count("The computer (O) plays") == 1
    assert not set(out) & set("\x1b|")


def test_undo_after_new_brings_back_the_game():
    out = play("5,1,new,undo,5", "--two-player")
    assert "The previous game is back." in out
    assert "taken by X" in out


def test_hint_and_scores_in_words():
    out = play("hint,scores,board", "X-O-X----", "--as", "o", "--plain")
    assert "Hint: 9 (row 3, column 3). It blocks 1-5-9" in out
    assert "move 2, score -8, outcome loss, grade blunder" in out


def test_the_computer_wins_and_a_seed_repeats_it():
    moves = ",".join("123456789")
    assert "You lose." in play(moves, "--level", "master", "--as", "o", "--seed", 1)
    games = [play(moves, "--level", "easy", "--seed", seed) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]
    assert "Nobody blundered" in play("9", "XOXXOOOX-")


def test_on_a_large_board_it_says_once_how_strong_it_is():
    out = play("8 8", "--size", 15, "--time-limit", 0.1)
    assert ("it can be beaten" in out, "not proven best" in out) == (True, False)
    assert "To review this game: ttt review --size 15x15 -k 5 113 " in out
    assert "\n 8  .  .  .  .  .  ." in out
    game = "1,31,2,32,3,33,4,34,5"
    assert "time ran out" in play(game, "--size", 15, "--time-limit", 0.05, "--two-player")


def test_without_the_kernels_a_large_game_begins_with_a_warning():
    env = {"TTT_PROVER": "python"}
    assert ttt("play", "--size", 15, env=env).lines[:2] == [
        "15x15, 5 in a row wins. You are X; the computer is O (weak).",
        "Without its compiled search, ttt is weak on large boards: unset TTT_PROVER.",
    ]
    assert "weak" not in ttt("play", env=env).out
    has_kernels = "compiled prover" in ttt("--version").out
    assert ("weak" not in ttt("play", "--size", 15).out) == has_kernels
