# cython: language_level=3, cdivision=True, boundscheck=False, wraparound=False, auto_pickle=False
# cython: freethreading_compatible=True
"""The Python interface to the searches for boards of any size.

The searches are in `exact.pxd`, `misere.pxd`, `threats.pxd` and `player.pxd`. They share one board
and one set of tables. A *fact* is a proven result (`facts.pxd`), and a *hint* is a cached estimate
(`hints.pxd`). A *ply* is one move by one side. A *quota* limits the number of positions (*nodes*)
that a search may visit.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t
from libc.stdlib cimport free

from ttt_cli.search.kernel.bits cimport add
from ttt_cli.search.kernel.wide.board cimport (
    ATTACKER, DIRECTIONS, MAX_CELLS, MAX_LINES, NO_CELL, NOBODY, Board, Set, contains,
)
from ttt_cli.search.kernel.wide.building cimport (
    allocate, release, set_ends, set_lines, set_mirrors, set_network, set_shapes, set_tables,
    set_worths,
)
from ttt_cli.search.kernel.wide.estimates cimport Estimate, evaluate, rate_moves
from ttt_cli.search.kernel.wide.exact cimport wins_within
from ttt_cli.search.kernel.wide.facts cimport Fact, find_win, forget_facts, is_full, read_zone
from ttt_cli.search.kernel.wide.hints cimport Numbers
from ttt_cli.search.kernel.wide.mirrors cimport MOST_SYMMETRIES, borrow_win
from ttt_cli.search.kernel.wide.misere cimport misere_wins
from ttt_cli.search.kernel.wide.patterns cimport Patterns
from ttt_cli.search.kernel.wide.player cimport WIN, Turn, choose, value_of
from ttt_cli.search.kernel.wide.runs cimport run_of_threats
from ttt_cli.search.kernel.wide.shapes cimport Change, play, undo
from ttt_cli.search.kernel.wide.state cimport MOVE_SLOTS, NODES_PER_POLL, Move, State
from ttt_cli.search.kernel.wide.threats cimport ENDLESS, Question, search_threats
from ttt_cli.search.kernel.wide.tuning cimport PLY
from ttt_cli.search.kernel.wide.values cimport Values, make_room
from ttt_cli.search.kernel.wide.zones cimport ORDERS, Zone

from ttt_cli.game.rules import members
from ttt_cli.game.symmetry import some_symmetries
from ttt_cli.search.guessing.directions import directions_of
from ttt_cli.search.guessing.weights import URGENCY
from ttt_cli.search.proving.prover import Win

cdef enum:
    # With longer lines, the fixed-point sums in `cannot_win` (`survey.pxd`) would not be exact.
    MAX_K = 32


cdef class WideSearcher:
    """Implements `Prover` and `ThreatProver` (see `proving/prover.py`), and the player's search.

    `network` holds the weights for `network.pxd`, or is None to do without. A searcher with a
    `leader` shares the leader's table of the player's values, and may run in another thread.
    """

    name = "compiled"
    pace = 4096

    cdef State* state
    cdef Move* slots
    cdef Change* changes
    cdef Values values
    cdef WideSearcher leader
    cdef bint misere
    cdef object full
    cdef object budget
    cdef object interruption
    cdef uint64_t reported
    cdef int chosen

    def __init__(self, rules, memory, network=None, WideSearcher leader=None):
        if rules.cells > MAX_CELLS or len(rules.lines) > MAX_LINES or rules.k > MAX_K:
            raise ValueError("the board is too large for the compiled search")
        self.misere, self.full, self.leader = rules.misere, rules.full, leader
        cdef State* state = <State*>allocate(1, sizeof(State))
        self.state = state
        self.slots = <Move*>allocate(MOVE_SLOTS, sizeof(Move))
        state.poll, state.context = poll, <void*>self
        state.values = &self.values if leader is None else &leader.values
        directions, state.shapes.fits = directions_of(rules, DIRECTIONS)
        set_lines(&state.board, rules, directions)
        set_ends(&state.board, rules, members)
        # Symmetries can be slow to find, and the player does not use them.
        group = some_symmetries(rules, MOST_SYMMETRIES) if leader is None else [range(rules.cells)]
        set_mirrors(&state.mirrors, &state.board, group)
        set_worths(&state.shapes, URGENCY)
        if network is not None:
            set_network(&state.shapes, network)
        self.changes = set_shapes(&state.shapes, &state.board)
        set_tables(state, &self.values, min(memory, 1 << 36))

    def __dealloc__(self):
        free(self.slots)
        free(self.changes)
        free(self.values.entries)
        if self.state != NULL:
            release(self.state)

    def wins(self, attacker, defender, bint attacking, int plies, budget, quota):
        cdef Zone zone
        cdef bint won
        plies = min(plies, self.state.board.playable - (attacker | defender).bit_count())
        # Convert plies to the attacker's moves. In misère, where completing a line loses, count the
        # defender's moves instead.
        cdef int moves = (plies + (attacking != self.misere)) // 2
        self.begin(attacker, defender, budget, quota)
        with nogil:
            if self.misere:
                won = misere_wins(self.state, attacking, moves)
            else:
                won = wins_within(self.state, attacking, moves, &zone)
        return won if self.end() else None

    def proves(self, attacker, defender, bint attacking, budget, quota):
        # The threat search assumes that completing a line wins. In misère it could find a false
        # win, and store that win as a fact.
        if self.misere:
            return None
        self.begin(attacker, defender, budget, quota)
        with nogil:
            search_threats(self.state, attacking, Question(True, 0, Numbers(ENDLESS, ENDLESS)))
        self.end()
        return self.known_win(attacker, defender, attacking)

    def known_win(self, attacker, defender, bint attacking):
        self.set_position(attacker, defender)
        cdef State* state = self.state
        cdef Fact* fact = borrow_win(&state.mirrors, &state.facts, &state.board, attacking)
        if fact == NULL or self.misere:
            return None
        return Win(fact.plies, 0 if fact.move == NO_CELL else 1 << <object>fact.move)

    def short_run(self, attacker, defender, int plies):
        """The shortest run of threats that is found, if it wins within `plies`. Else None.

        The attacker is to move. The threat search stops at the first run that it finds, which often
        wanders. A shorter run has a smaller zone, and so makes a smaller proof.
        """
        cdef int move, length
        found = None
        self.set_position(attacker, defender)
        while plies > 0 and not self.misere:
            length = run_of_threats(self.state, ATTACKER, (plies + 1) // 2, &move, NULL, True)
            if not length:
                break
            found, plies = Win(length, 1 << <object>move), length - 2
        return found

    def zone(self, attacker, defender, bint attacking):
        """The three sets in a known win's zone (see `zones.pxd`), so that tests can check them."""
        cdef Zone zone
        cdef Board* board = &self.state.board
        if not self.known_win(attacker, defender, attacking):
            return None
        read_zone(find_win(&self.state.facts, board, attacking), board, &zone)
        sets = [(<char*>zone.sets[i].words)[: 8 * board.words] for i in range(ORDERS)]
        return [int.from_bytes(each, "little") for each in sets]

    def value(self, mover, opponent, move, int depth, budget, quota):
        """The player's value for a move, searched `depth` plies deep, or None if over `quota`."""
        cdef int value, cell = self.cell_of(move, mover | opponent)
        self.begin(mover, opponent, budget, quota)
        with nogil:
            value = value_of(self.state, cell, Turn(0, 0, 0), PLY * depth, -WIN, WIN)
        return value if self.end_thought() else None

    def best_value(self, mover, opponent, first, banned, int depth, int guess, budget, quota):
        """The player's value for the best move not in the set `banned`, or None if over `quota`.

        The move `first` is tried first, and `guess` is the value expected. Afterwards `choice` is
        the best move found, even if the search was cut short.
        """
        cdef Set unwanted = self.set_of(banned)
        cdef int value
        self.chosen = self.cell_of(first, mover | opponent)
        self.begin(mover, opponent, budget, quota)
        with nogil:
            value = choose(self.state, PLY * depth, guess, &unwanted, &self.chosen)
        return value if self.end_thought() else None

    @property
    def choice(self):
        return 1 << <object>self.chosen

    def first_look(self, mover, opponent):
        """Without searching, estimate the position, and rate each move that helps either side."""
        cdef State* state = self.state
        cdef Estimate estimate
        cdef int i, count = 0
        self.set_position(mover, opponent)
        for i in range(state.board.playable):
            self.slots[count].cell = state.board.central[i]
            count += state.shapes.shape[state.board.central[i]] != 0
        value = evaluate(&state.shapes, 0, &estimate)
        rate_moves(&state.shapes, 0, &estimate, self.slots, count)
        ratings = {}
        for i in range(count):
            ratings[1 << <object>self.slots[i].cell] = self.slots[i].priority
        return value, ratings

    def patterns(self, mover, opponent):
        """The numbers of every cell's four patterns, two bytes each, for training."""
        self.set_position(mover, opponent)
        return (<char*>self.state.shapes.pattern)[: 2 * DIRECTIONS * self.state.board.cells]

    def pattern_tables(self):
        """The patterns' `keys` and `levels` (see `patterns.pxd`), four bytes for each pattern."""
        cdef Patterns* patterns = &self.state.shapes.patterns
        cdef int size = sizeof(patterns.keys)
        return (<char*>patterns.keys)[:size], (<char*>patterns.levels)[:size]

    cdef int cell_of(self, move, taken) except -1:
        cell = move.bit_length() - 1
        if move.bit_count() != 1 or not move & self.full & ~taken:
            raise ValueError("that move is not legal: its cell is taken or off the board")
        return cell

    cdef begin(self, attacker, defender, budget, quota):
        cdef State* state = self.state
        budget.spend()
        self.set_position(attacker, defender)
        if is_full(&state.facts):
            forget_facts(&state.facts)
        self.budget, self.reported = budget, 0
        state.moves, state.stopped = self.slots, False
        state.nodes, state.next_poll, state.node_limit = 0, NODES_PER_POLL, min(quota, 1 << 62)

    cdef bint end(self) except -1:
        """Finish a search, and return whether it ran to its end without being stopped."""
        self.budget.nodes += self.state.nodes - self.reported
        # Clear the stored exception, or its traceback would keep this searcher's tables alive.
        interruption, self.interruption, self.budget = self.interruption, None, None
        if interruption is not None:
            raise interruption
        return not self.state.stopped

    cdef bint end_thought(self) except -1:
        """Like `end`, for the player's search. Its table grows with the work done."""
        cdef uint64_t nodes = add(&self.state.values.nodes, self.state.nodes)
        if self.leader is None and self.interruption is None:
            make_room(&self.values, nodes)
        return self.end()

    cdef Set set_of(self, cells) except *:
        cdef Set found
        cdef int i
        for i in range(self.state.board.words):
            found.words[i] = cells >> 64 * i & 0xFFFFFFFFFFFFFFFF
        return found

    cdef set_position(self, attacker, defender):
        cdef State* state = self.state
        cdef Board* board = &state.board
        cdef Set marks[2]
        cdef int side, cell, kept = 0
        if (attacker | defender) & ~self.full or attacker & defender:
            raise ValueError("the marks overlap or are off the board")
        marks[0], marks[1] = self.set_of(attacker), self.set_of(defender)
        # Marks can only be taken back latest first, so go back to the first that is not wanted.
        while kept < board.mark_count:
            cell = state.shapes.steps[kept].cell
            if not contains(&marks[board.holder[cell]], cell):
                break
            kept += 1
        while board.mark_count > kept:
            undo(&state.shapes, board)
        for cell in range(board.cells):
            for side in range(2):
                if board.holder[cell] == NOBODY and contains(&marks[side], cell):
                    play(&state.shapes, board, side, cell)


cdef bint poll(void* context) noexcept with gil:
    """Call back into Python, so that the deadline, progress and Ctrl-C work during a search."""
    cdef WideSearcher searcher = <WideSearcher>context
    cdef uint64_t before = searcher.reported
    searcher.reported = searcher.state.nodes
    try:
        PyErr_CheckSignals()
        searcher.budget.spend(searcher.reported - before)
    except BaseException as interruption:
        searcher.interruption = interruption
        return True
    return False
