"""Draws one board of an SVG picture. The layers of a box stand side by side."""

from __future__ import annotations

from collections.abc import Iterator

from ttt_cli.game.position import OTHER, Position
from ttt_cli.game.rules import members
from ttt_cli.report import ink
from ttt_cli.report.board import BLOCKED, layer_headings, shown_marks, vanishes_next
from ttt_cli.report.panel import Panel

_CELL, _SMALLEST_CELL, _BOARD = 64, 30, 320  # Cells shrink to keep a board within _BOARD pixels.
_BOX = 640  # The same for all the layers of a box, whose cells stay roomy.
_ROOMY_CELL = 40  # A smaller cell has no room for text beside its mark.
_SIDE, _LAYER_GAP = 22, 24


def board(panel: Panel, position: Position) -> Iterator[str]:
    shape, names = position.rules.shape, position.names
    cell, side = _cell_size(position), _SIDE * _has_sides(position)
    top = _SIDE if shape.layers else side
    lefts = [side + i * (shape.cols * cell + _LAYER_GAP) for i in range(shape.layers or 1)]

    def middle(move: int) -> tuple[float, float]:
        layer, row, col = shape.layer_row_col(move.bit_length() - 1)
        return lefts[layer] + (col + 0.5) * cell, top + (row + 0.5) * cell

    for moves, colour in (panel.good & ~panel.bad, "good"), (panel.bad, "bad"):
        for x, y in map(middle, members(moves)):
            # The outline differs as well as the colour, for sheets that are printed in grey.
            frame = ' stroke-dasharray="4 4"' * (colour == "bad")
            yield (
                f'<rect x="{x - cell / 2 + 3:g}" y="{y - cell / 2 + 3:g}" width="{cell - 6}"'
                f' height="{cell - 6}" rx="5" {ink.paint("fill", colour, "faint")}{frame}/>'
            )
    # A grid without labels has no outer border, like a board drawn by hand.
    first = 0 if top else 1
    for left in lefts:
        downs = [
            f"M{left + i * cell} {top}v{shape.rows * cell}"
            for i in range(first, shape.cols + 1 - first)
        ]
        acrosses = [
            f"M{left} {top + i * cell}h{shape.cols * cell}"
            for i in range(first, shape.rows + 1 - first)
        ]
        yield ink.stroke("".join(downs + acrosses), "faint", 1 if top else 2)
    for heading, left in zip(layer_headings(names), lefts, strict=False):
        yield ink.label(heading, left + shape.cols * cell / 2, top / 2 - 2, 13, "ink")
    for i, label in enumerate(names.sides.cols if side else ()):
        yield ink.label(label, side + (i + 0.5) * cell, side / 2 - 2, 12, "faint")
    for i, label in enumerate(names.sides.rows if side else ()):
        yield ink.label(label, side / 2 - 2, side + (i + 0.5) * cell, 12, "faint")
    for index, mark in enumerate(shown_marks(position)):
        if mark == BLOCKED:
            yield ink.blocked(*middle(1 << index), cell)
        else:
            yield from _cell(panel, position, 1 << index, mark, *middle(1 << index))


def _cell(
    panel: Panel, position: Position, move: int, mark: str, x: float, y: float
) -> Iterator[str]:
    """Draw what is in one cell, centred on `x`, `y`."""
    cell, number = _cell_size(position), position.names.cell(move)
    ply, label, is_empty = panel.plies.get(number), panel.labels.get(number), mark == "-"
    if is_empty and (ply or move == panel.move):
        mark = OTHER[position.turn] if ply and ply % 2 == 0 else position.turn
    if ply and cell < _ROOMY_CELL:
        yield from _numbered_stone(mark, str(ply), x, y, cell)
        return
    size = max(0.18 * cell, 9)
    # Label the move with its ply, which is its number in the order of play. The word "ply" and the
    # mark's colour stop the label from being mistaken for the cell's number.
    is_faint = move == vanishes_next(position)
    if ply or (label and mark != "-"):  # A mark has a score if its cell may be played again.
        yield _mark(mark, x, y - 0.04 * cell, round(0.8 * cell), is_empty, is_faint)
        text, colour = (f"ply {ply}", mark) if ply else (label or "", "ink")
        yield ink.label(text, x, y + 0.31 * cell, size, colour)
    elif mark != "-":
        yield _mark(mark, x, y, cell, is_empty, is_faint)
    elif label:
        yield ink.label(label, x, y, 0.34 * cell, "faint" if label[0] == "~" else "ink")
    # Normally only empty cells show their numbers. If the moves are numbered or marks vanish, the
    # caption can refer to cells that are taken, so every cell shows its number.
    if (is_empty or panel.plies or position.ages) and not _has_sides(position):
        yield ink.label(str(number), x - cell / 2 + size, y - cell / 2 + 0.9 * size, size, "faint")


def _mark(mark: str, x: float, y: float, cell: int, is_new: bool, is_faint: bool) -> str:
    """Draw an X or an O: dashed if it has not been played yet, and faint if it vanishes next."""
    thickness = cell / 12
    dashes = f' stroke-dasharray="{0.4 * thickness:g} {1.3 * thickness:g}"' * is_new
    return ink.stroke(
        ink.shape(mark, x, y, cell), mark, thickness, dashes + ' opacity="0.3"' * is_faint
    )


def _numbered_stone(mark: str, label: str, x: float, y: float, cell: int) -> Iterator[str]:
    """Draw a numbered move in a small cell as books on Go do: X is a solid disc, and O a ring."""
    place = f'cx="{x:g}" cy="{y:g}" r="{0.36 * cell:g}"'
    ring = f'fill="none" stroke-width="2" {ink.paint("stroke", mark)}'
    yield f"<circle {place} {ink.paint('fill', mark) if mark == 'X' else ring}/>"
    yield ink.label(
        label, x, y, (0.42 if len(label) < 3 else 0.32) * cell, "paper" if mark == "X" else mark
    )


def is_cramped(position: Position) -> bool:
    return _cell_size(position) < _ROOMY_CELL


def _cell_size(position: Position) -> int:
    shape = position.rules.shape
    if shape.layers:
        return max(min(_BOX // (shape.layers * shape.cols), _CELL), _ROOMY_CELL)
    return max(min(_BOARD // max(shape), _CELL), _SMALLEST_CELL)


def _has_sides(position: Position) -> bool:
    """Whether to label the rows and columns.

    They are labelled if cells have names such as b2, or are too small to show their numbers.
    """
    return bool(position.names.labels) or is_cramped(position)


def extent(position: Position) -> tuple[int, int]:
    """The width and the height of the drawing."""
    rows, cols, layers = position.rules.shape
    cell, side = _cell_size(position), _SIDE * _has_sides(position)
    if layers:
        return layers * (cols * cell + _LAYER_GAP) - _LAYER_GAP, _SIDE + rows * cell
    return side + cols * cell, side + rows * cell
