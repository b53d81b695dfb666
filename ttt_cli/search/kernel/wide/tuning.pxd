"""Tuned constants. They affect speed and playing strength, but cannot make a proof wrong.

The constants for the threat search (`threats.pxd`) were chosen to minimise the number of positions
that it visits when solving won positions on 15x15 and 4x4x4. The constants for the player
(`player.pxd`) were chosen by matches against itself. A *value* is an estimate of how good a
position is, and a *rating* is an estimate of how good a move is (see `estimates.pxd`).
"""

cdef enum:
    # The threat search. The attacker (the side that is trying to win) tries at most `MOST_ATTACKS`
    # moves. Each move starts with a guess at its *proof number*, the work needed to prove that it
    # wins. In a game with no network, the guess depends on what the move makes (see
    # `patterns.pxd`). Except for the favourite, it rises by 1 for every two moves ranked above the
    # move.
    MOST_ATTACKS = 24
    GUESS_FOR_FAVOURITE = 1  # For the move that the player's table holds as the best.
    GUESS_FOR_OPEN_THREE = 5  # Or anything stronger.
    GUESS_FOR_THREE = 8
    GUESS_FOR_QUIET_MOVE = 10
    # If the position's value for the attacker is below `CLEAR_LEAD`, the guesses rise by 1 for each
    # `VALUE_PER_STEP` of the difference, up to `MOST_STEPS_ADDED`.
    CLEAR_LEAD = 900
    VALUE_PER_STEP = 100
    MOST_STEPS_ADDED = 8
    # A move's *toll* is a penalty that is always added to its proof number. The toll grows with the
    # move's *rank*: its place in the list of moves, best first. With fewer than `OPENING_MARKS`
    # marks on the board the toll grows far faster, since many moves may win and each has a huge
    # proof. Finishing one proof is cheaper than starting them all.
    TOLL = 10
    TOLL_PER_RANK = 2
    OPENING_TOLL_PER_RANK = 200
    OPENING_MARKS = 3
    # Games that use the network have the next six instead. Of those above they keep only
    # `MOST_ATTACKS`, `GUESS_FOR_QUIET_MOVE` and `TOLL_PER_RANK`. The guesses rise by 1 for each
    # `LACK_PER_STEP` that the position's value is below `WINNING_VALUE`. A move's guess and toll
    # also rise with how far its rating is behind the best move's.
    WINNING_VALUE = 1200
    LACK_PER_STEP = 11
    GUESS_FOR_RATED_MOVE = 14
    BEHIND_PER_STEP = 50
    RATED_TOLL = 5
    BEHIND_PER_TOLL = 30
    # The next six are for boards whose lines do not fit the four directions of `shapes.pxd`, such
    # as cubes. On those, a threat seldom helps unless it is part of a winning run of threats (see
    # `runs.pxd`). Moves are ranked by the total worth of the open lines through them. `OWN_AT_2` is
    # the worth of an attacker's line with up to 2 empty cells, `OTHER_AT_3` is the worth of a
    # defender's line with 3, and so on.
    TOLL_FOR_LONE_THREAT = 200
    OWN_AT_2 = 30
    OWN_AT_3 = 20
    OWN_FURTHER = 4
    OTHER_AT_2 = 40
    OTHER_AT_3 = 10
    # Positions with more marks than this do not share results by symmetry (see `mirrors.pxd`). The
    # search seldom reaches two symmetric forms of such a position, and checking takes time.
    FOLDED_MARKS = 6
    # The search first lets the defender pass. Until the pass is proven to lose, this is added to
    # the proof number, to stand for the real defences that must be searched afterwards.
    DEFENCES_TO_COME = 130
    # A proof is used to skip other defences only if it rules out at least this many. Skipping them
    # enlarges the zone (see `zones.pxd`), which is not worthwhile for fewer.
    WORTH_RULING_OUT = 2
    # The search switches moves once the current move looks worse than the next best by the fraction
    # 1/SLACK.
    SLACK = 8

    TEMPO = 340  # The bonus for being the side to move, in a game without the network.

    # The player. Depth is counted in eighths of a *ply*, which is one move by one side. A side is
    # *pressed* if its opponent is about to make two threats at once.
    PLY = 8
    THREAT_DEPTH = 6  # The depth used up by a move that makes a threat.
    PRESSED_DEPTH = 3  # The depth used up by any move of a side that is pressed.
    # A move uses up extra depth if several moves look about equally good (see `doubt_in`). The
    # number of such moves is multiplied by `DOUBT_STEP`/256 until about one is left, and each
    # multiplication costs an eighth of a ply.
    DOUBT_STEP = 218
    # Each time that a move beats alpha, the later moves lose this much depth. That does not apply
    # where the search starts, or with two plies or fewer left.
    AFTER_IMPROVING = 7
    EXTRA_DEPTH = 2  # How far beyond the depth limit a side that is pressed still moves.
    # If the depth left is at least this, a position with no stored best move is searched one ply
    # less deep.
    UNSEEN_FROM = 24
    # A new result replaces a stored one, unless the stored one is deeper by more than this.
    WORTH_KEEPING = 16
    # Each round (see `guessing/player.py`) first sets alpha and beta this far either side of the
    # last round's value. It searches again if the value falls outside them.
    FIRST_WINDOW = 60
    # The player skips the search of a position whose estimate is far outside the range of values
    # that matter (alpha to beta). With P plies left, "far" means `P * MARGIN_ABOVE` above beta, or
    # `P * MARGIN_BELOW + LEAST_MARGIN_BELOW` below alpha.
    MARGIN_ABOVE = 60
    PRESSED_MARGIN = 170  # Added to the margin above beta for a side that is pressed.
    MARGIN_BELOW = 240
    LEAST_MARGIN_BELOW = 60
    # With P plies left, at most `FEWEST_MOVES + P * MOVES_PER_PLY` moves are tried. A move is
    # skipped if its rating is more than `LEAST_BEHIND + P * BEHIND_PER_PLY` behind the best rating.
    # Neither limit applies where the search starts, or while every move so far loses.
    FEWEST_MOVES = 3
    MOVES_PER_PLY = 2
    LEAST_BEHIND = 620
    BEHIND_PER_PLY = 270
    # A later move is first searched less deep: see `reduction_for`. It loses an eighth of a ply for
    # each `BEHIND_PER_REDUCTION` that its rating is behind the best, and `REDUCTION_PER_RANK`
    # eighths for each move before it.
    BEHIND_PER_REDUCTION = 36
    REDUCTION_PER_RANK = 3
    MOST_BEHIND = 2048  # A larger gap in rating counts as this much.
    MOST_RANK = 8  # A higher rank counts as this much.
    MOST_LEFT = 80  # If the depth left is below this, the reduction is scaled down.

    # The player's lessons (`lessons.pxd`). A move's scores rise or fall by `LEAST_REWARD`, plus
    # `REWARD_PER_PLY` for each ply that it was searched, up to `MOST_REWARD`.
    LEAST_REWARD = 100
    REWARD_PER_PLY = 80
    MOST_REWARD = 1200
    # The most that each of a move's three scores can add to its rating.
    CELL_WEIGHT = 660
    SHAPE_WEIGHT = 680
    REPLY_WEIGHT = 330
    # Bonuses to the ratings of the moves in `refutations` and `answers`.
    REFUTATION_BONUS = 250
    ANSWER_BONUS = 220
    CORRECTION_WEIGHT = 230  # The most that a score can add to an estimate.
    MOST_ERROR = 400  # A larger error in an estimate counts as this much.
