# cython: language_level=3, cdivision=True, boundscheck=False, wraparound=False, auto_pickle=False
# cython: freethreading_compatible=True
"""The Python interface to the compiled prover. It runs a search on one or more threads.

The prover answers "can this side force a win within N plies?". A *ply* is one move by one side, and
a *node* is one position that the search visits. The searches themselves are in `normal.pxd`,
`blocking.pxd` and `misere.pxd`.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from ttt_cli.search.kernel.batch cimport SCORED, UNSCORED, Scorer, score_board
from ttt_cli.search.kernel.bits cimport Cells, add, count, load, store
from ttt_cli.search.kernel.lines cimport MAX_LINES
from ttt_cli.search.kernel.misere cimport misere_game
from ttt_cli.search.kernel.normal cimport Node, normal_game
from ttt_cli.search.kernel.table cimport WAYS, Entry, grow, wants_to_grow
from ttt_cli.search.kernel.worker cimport NODES_PER_REPORT, STOPPED, WINS, Shared, Verdict, Worker

from ttt_cli.game.symmetry import some_symmetries

cdef enum:
    FIRST_BUCKETS = 256


cdef class CompiledProver:
    """Implements the `Prover` protocol of `proving/prover.py`."""

    name = "compiled"
    pace = 16384

    cdef Shared* shared
    cdef Node root
    cdef Cells full
    cdef int cells
    cdef int score_base
    cdef bint misere
    cdef int jobs
    cdef bytes preference  # The indexes of the cells in `full`, in the order that breaks ties.
    cdef uint64_t nodes_alone
    cdef Verdict verdict
    # The cells that the latest result depends on (its *zone*: see `normal.pxd`). Exposed so that
    # tests can check it.
    cdef readonly Cells zone
    cdef object budget
    cdef object interruption
    cdef uint64_t reported

    def __init__(self, rules, memory, jobs, nodes_alone=8192):
        """Extra threads start only after `nodes_alone` nodes, as they don't help a short search."""
        if rules.cells > 64 or len(rules.lines) > MAX_LINES:
            raise ValueError("the compiled prover supports at most 64 cells and 256 lines")
        self.full, self.misere, self.jobs = rules.full, rules.misere, jobs
        self.cells, self.score_base, self.nodes_alone = rules.cells, rules.score_base, nodes_alone
        self.preference = bytes([move.bit_length() - 1 for move in rules.preference])
        self.shared = <Shared*>calloc(1, sizeof(Shared))
        if self.shared == NULL:
            raise MemoryError
        self.shared.k = rules.k
        self.set_table(memory)
        self.set_symmetries(some_symmetries(rules, 8), rules.cells)
        self.set_lines(rules.in_chains)

    def __dealloc__(self):
        if self.shared != NULL:
            free(self.shared.table.entries)
            free(self.shared)

    cdef set_table(self, memory):
        affordable = min(max(memory // (WAYS * sizeof(Entry)), 1), 2**31)
        self.shared.table.most_buckets = 1 << affordable.bit_length() - 1
        self.shared.table.buckets = min(self.shared.table.most_buckets, <size_t>FIRST_BUCKETS)
        self.shared.table.entries = <Entry*>calloc(WAYS * self.shared.table.buckets, sizeof(Entry))
        if self.shared.table.entries == NULL:
            raise MemoryError

    cdef set_symmetries(self, group, int cells):
        cdef int s, cell, value, bit
        cdef Cells carried
        for s in range(8):
            symmetry = group[s % len(group)]
            inverse = tuple(sorted(range(cells), key=symmetry.__getitem__))
            self.shared.group.inverse[s] = group.index(inverse)
            for cell in range(cells):
                carried, bit = 1ULL << <int>symmetry[cell], 1 << cell % 8
                for value in range(256):
                    if value & bit:
                        self.shared.group.images[cell // 8][value][s] |= carried

    cdef set_lines(self, lines):
        for line in lines:
            self.root.attack.whole[self.root.attack.size] = line
            self.root.attack.size += 1
        self.root.defence = self.root.attack

    def wins(self, Cells attacker, Cells defender, bint attacking, int plies, budget, quota):
        cdef Shared* shared = self.shared
        budget.spend()
        self.root.attacker, self.root.defender = attacker, defender
        self.root.empty, self.root.attacking = self.full ^ attacker ^ defender, attacking
        # Convert plies to the attacker's moves. In misère, where completing a line loses, count the
        # defender's moves instead.
        self.root.moves = (min(plies, count(self.root.empty)) + (attacking != self.misere)) // 2
        self.budget, self.interruption, self.verdict = budget, None, STOPPED
        shared.nodes = self.reported = 0
        # If earlier questions on this budget took many nodes, this question probably will too. So
        # start the extra threads sooner.
        cdef uint64_t alone = self.nodes_alone
        if budget.nodes > 4 * alone:
            alone //= 8
        # A search stops when the table of results has to grow or more threads should start.
        # Restarting it costs little, because what it proved is still in the table.
        while True:
            while wants_to_grow(&shared.table, shared.table.filled):
                with nogil:
                    grow(&shared.table)
            shared.stop = False
            shared.threaded = self.jobs > 1 and shared.nodes >= alone
            shared.node_limit = quota
            if shared.threaded:
                self.run_together()
            else:
                if self.jobs > 1:
                    shared.node_limit = min(quota, alone)
                self.run(True)
            if self.verdict != STOPPED or self.interruption is not None or shared.nodes >= quota:
                break
        budget.nodes += shared.nodes - self.reported
        # Clear the stored exception, or its traceback would keep this prover and its table alive.
        interruption, self.interruption, self.budget = self.interruption, None, None
        if interruption is not None:
            raise interruption
        return None if self.verdict == STOPPED else self.verdict == WINS

    def score_batch(self, batch, int first, int step, bint every, uint64_t quota):
        """Score boards `first`, `first + step` and so on, in a batch from the `bulk` package.

        A board that needs more than `quota` nodes is left unscored.
        """
        cdef bytearray marks = batch.marks, scores = batch.scores, states = batch.states
        cdef int i, size = len(states), cells = self.cells
        if len(marks) != 16 * size or len(scores) != cells * size or first < 0 or step < 1:
            raise ValueError("this batch belongs to a different game")
        cdef Cells* sides = <Cells*><char*>marks
        cdef uint8_t* rows = scores
        cdef uint8_t* state = states
        cdef uint8_t* preference = self.preference
        cdef Worker worker = Worker(self.shared, 0, 0, NULL, NULL)
        cdef Scorer scorer = Scorer(
            worker, &self.root, self.full, self.score_base, self.misere, False
        )
        self.shared.threaded, self.shared.node_limit = False, quota
        with nogil:
            i = first
            while i < size:
                if state[i] == UNSCORED and score_board(
                    &scorer, sides[2 * i], sides[2 * i + 1], preference, every, rows + i * cells
                ):
                    state[i] = SCORED
                i += step
            self.shared.table.filled += scorer.worker.filled

    cdef run_together(self):
        from ttt_cli.search.stack import started_thread  # A quick answer never needs it.

        helpers = []
        try:
            for _ in range(self.jobs - 1):
                try:
                    helpers.append(started_thread(self.run, False))
                except RuntimeError:  # The system has no more threads to give.
                    break
            self.run(True)
        finally:
            store(&self.shared.stop, True)
            for helper in helpers:
                helper.join()

    cpdef run(self, bint leading):
        """Search the position in `self.root` on this thread, until any thread has the answer."""
        cdef Worker worker = Worker(self.shared, 0, 0, NULL, <void*>self)
        cdef Node* root = &self.root
        cdef Verdict verdict
        cdef Cells zone = self.full
        if leading:
            worker.poll = poll
        with nogil:
            if self.misere:
                verdict = misere_game(
                    &worker, &root.attack, &root.defence,
                    root.attacker, root.defender, root.empty, root.attacking, root.moves,
                )
            else:
                verdict = normal_game(&worker, root, 0, &zone)
            store(&self.shared.stop, True)
            add(&self.shared.nodes, worker.nodes % NODES_PER_REPORT)
            add(&self.shared.table.filled, worker.filled)
        if verdict != STOPPED:
            self.verdict, self.zone = verdict, zone


cdef bint poll(void* context) noexcept with gil:
    """Call back into Python, so that the deadline, progress and Ctrl-C work during a search."""
    cdef CompiledProver prover = <CompiledProver>context
    cdef uint64_t before = prover.reported
    prover.reported = load(&prover.shared.nodes)
    try:
        PyErr_CheckSignals()
        prover.budget.spend(prover.reported - before)
    except BaseException as interruption:
        prover.interruption = interruption
        return True
    return False
