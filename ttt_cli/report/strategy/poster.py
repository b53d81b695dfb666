"""A strategy as a poster. Each empty cell holds the board that follows a reply in that cell."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from textwrap import wrap

from ttt_cli.analysis.strategy.plan import Plan
from ttt_cli.analysis.strategy.playing import Place, defences, first_place, responses
from ttt_cli.analysis.strategy.steps import Allowance
from ttt_cli.game.position import OTHER
from ttt_cli.game.rules import Rules, members, unsupported
from ttt_cli.report import ink, prose, svg
from ttt_cli.report.board import describe
from ttt_cli.report.panel import Panel
from ttt_cli.report.rule_words import unusual_rules
from ttt_cli.report.strategy import words

# The page is A4, and a unit is a quarter of a millimetre.
_WIDTH, _HEIGHT, _MARGIN, _TOP = 840, 1188, 32, 170
_BOARD = _WIDTH - 2 * _MARGIN
_FILLED = 0.9  # The share of a cell's width that the board inside it takes.
_SMALLEST_CELL = 7  # A board with smaller cells is left out, except on 3x3.
_MOST_PANELS = 6
_TITLE_HEIGHT = 72


def check_drawable(rules: Rules) -> None:
    """Raises BoardError if a board cannot be drawn inside a cell, or a cell can be played twice."""
    if rules.vanish or rules.shape.layers:
        option = "--vanish" if rules.vanish else f"--size {rules.size}"
        raise unsupported("strategy --format svg", option)


def poster(plan: Plan, depth: int | None, allowance: Allowance, title: str | None = None) -> str:
    rules = plan.start.rules
    check_drawable(rules)
    side = max(rules.shape.rows, rules.shape.cols)
    if _BOARD * _FILLED / side**2 < _SMALLEST_CELL:
        return svg.picture(_main_lines(plan, depth), title)
    plies = rules.cells if depth is None else depth - bool(plan.opening)
    nest = _Nest(plan, allowance, smallest=0 if side <= 3 else _SMALLEST_CELL)
    aim = "wins" if plan.outcome == "win" else "never loses"
    title = title or f"How {plan.side} {aim}{' at misère' * rules.misere}"
    promise = words.promise(plan) + unusual_rules(rules)
    steps = _instructions(plan)
    description = " ".join([promise, describe(plan.start).replace("\n", " "), *steps])
    parts = ink.opening(_WIDTH, _HEIGHT, title, description, 'width="210mm" height="297mm"')
    parts += _heading(title)
    for number, line in enumerate(wrap(promise, 90)):
        parts.append(ink.label(line, _WIDTH / 2, 120 + 21 * number, 17, "faint"))
    parts += nest.board(first_place(plan), plan.opening, _MARGIN, _TOP, _BOARD, plies)
    if nest.has_win:
        steps[-1] += f" A green board is a win for {plan.side}."
    if nest.is_cut:
        steps.append("Where the boards end, ask ttt for the strategy from there.")
    parts.append('<g text-anchor="start">')
    for number, line in enumerate(steps):
        top = _TOP + _BOARD + 54 + 30 * number
        parts.append(ink.label(f"{number + 1}. {line}", 3 * _MARGIN, top, 18, "ink"))
    return "\n".join([*parts, "</g>", "</svg>"])


def _heading(title: str) -> Iterator[str]:
    """Draw the title in the largest font that fits above the poster's first sentence."""
    for size in 48, 36, 28, 22, 16:
        lines = ink.heading_lines(title, _BOARD, size)
        if len(lines) * size <= _TITLE_HEIGHT:
            break
    for number, line in enumerate(lines, 1):
        middle = 96 - size * (0.5 + 1.15 * (len(lines) - number))
        yield ink.label(line, _WIDTH / 2, middle, size, "ink")


def _instructions(plan: Plan) -> list[str]:
    we, they = plan.side, OTHER[plan.side]
    steps = [f"Play the large coloured {we}."] * bool(plan.opening)
    return [
        *steps,
        f"When {they} takes a cell, look at the smaller board inside that cell.",
        f"Play the coloured {we} that it shows. Grey marks were played before.",
        "Go on in the same way inside that board.",
    ]


class _Nest:
    def __init__(self, plan: Plan, allowance: Allowance, smallest: float) -> None:
        self.rules, self.we = plan.start.rules, plan.side
        self.allowance, self.smallest = allowance, smallest
        self.is_cut = self.has_win = False  # What has been drawn, and so needs explaining.

    def board(
        self, place: Place, move: int, left: float, top: float, size: float, depth: int
    ) -> Iterator[str]:
        """Draw the board on which we have just played `move`, in the middle of a square."""
        self.allowance.spend()
        rules, position = self.rules, place.position
        cell = size / max(rules.shape.rows, rules.shape.cols)
        width, height = cell * rules.shape.cols, cell * rules.shape.rows
        left, top = left + (size - width) / 2, top + (size - height) / 2

        def middle(one: int) -> tuple[float, float]:
            row, col = rules.shape.place(one.bit_length() - 1)
            return left + (col + 0.5) * cell, top + (row + 0.5) * cell

        if position.winner == self.we:
            self.has_win = True
            box = f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}"'
            yield f'<rect {box} rx="{cell / 5:.1f}" {ink.paint("fill", "good")}/>'
        downs = [
            f"M{left + i * cell:.2f} {top:.2f}v{height:.2f}" for i in range(1, rules.shape.cols)
        ]
        acrosses = [
            f"M{left:.2f} {top + i * cell:.2f}h{width:.2f}" for i in range(1, rules.shape.rows)
        ]
        yield ink.stroke("".join(downs + acrosses), "ink", cell**0.75 / 22)
        yield from (ink.blocked(*middle(one), cell) for one in members(rules.blocked))
        for mark, marks in ("X", position.x), ("O", position.o):
            if earlier := [
                ink.shape(mark, *middle(one), 1.2 * cell) for one in members(marks & ~move)
            ]:
                yield ink.stroke("".join(earlier), "played", cell / 13)
        if move:
            yield ink.stroke(ink.shape(self.we, *middle(move), 1.3 * cell), self.we, cell / 7)
        for line in position.lines:
            if rules.wrap or rules.win_lines:  # The line may not be straight, so frame its cells.
                yield ink.stroke(_frames(map(middle, members(line)), cell), "ink", cell / 14)
            else:
                (x1, y1), (x2, y2) = middle(line & -line), middle(1 << line.bit_length() - 1)
                yield ink.stroke(f"M{x1:.2f} {y1:.2f}L{x2:.2f} {y2:.2f}", "ink", cell / 14)

        inner = cell * _FILLED
        if depth < 2 or inner * cell / size < self.smallest:
            self.is_cut |= bool(place.link) and position.empty.bit_count() > 1
            return
        for reply, answer, later in responses(place):
            x, y = middle(reply)
            yield from self.board(later, answer, x - inner / 2, y - inner / 2, inner, depth - 2)


def _frames(middles: Iterable[tuple[float, float]], cell: float) -> str:
    """The path of a square round each of these cells."""
    sides = f"h{cell:.2f}v{cell:.2f}h{-cell:.2f}z"
    return "".join(f"M{x - cell / 2:.2f} {y - cell / 2:.2f}{sides}" for x, y in middles)


def _main_lines(plan: Plan, depth: int | None) -> list[Panel]:
    """For a board too large to nest: the longest game after each of the strongest defences."""
    played, place = [plan.opening] * bool(plan.opening), first_place(plan)
    while len(found := defences(place)) == 1:
        played += found[0].example[:2]
        place = found[0].example.place
    if not found or (depth is not None and depth <= len(played)):
        return [_panel(plan, played, place, depth, "")]
    panels = []
    for replies, example in found[:_MOST_PANELS]:
        moves, later = [*played, *example[:2]], example.place
        while following := defences(later):
            moves += following[0].example[:2]
            later = following[0].example.place
        reply = prose.place(plan.start.names, plan.start.names.cell(example.reply))
        caption = f" One game in which {OTHER[plan.side]} plays {reply} at ply {len(played) + 1}."
        if others := replies.bit_count() - 1:
            caption += f" The same answer meets {others} other move{'s' * (others > 1)}."
        panels.append(_panel(plan, moves, later, depth, caption))
    if len(found) > _MOST_PANELS:
        more = f"Weaker defences are not shown ({len(found) - _MOST_PANELS} in all)."
        panels[-1] = panels[-1]._replace(notes=[*panels[-1].notes, more])
    return panels


def _panel(plan: Plan, moves: list[int], end: Place, depth: int | None, caption: str) -> Panel:
    """The start, with the moves that lead to `end` numbered, and any pairs that are left there."""
    names, shown = plan.start.names, moves[:depth]
    plies = {names.cell(move): ply for ply, move in enumerate(shown, 1) if move}
    labels: dict[int, str] = {}
    if end.link and shown == moves:
        for number, pair in enumerate(map(end.link.turned, end.link.step.pairs or ()), 1):
            labels |= dict.fromkeys(names.cells_of(pair), f"p{number}")
    notes = [f"Cells with the same label are a pair. {words.pairs_key(plan.side)}"] * bool(labels)
    caption = words.promise(plan) + caption
    return Panel(plan.start, caption, labels=labels, legend="Pairs:", plies=plies, notes=notes)
