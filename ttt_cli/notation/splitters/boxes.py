"""Finds where each box ends, in a stream of boxes that take several lines each.

Counting layers is not safe: if one were missing, every later box would mix the layers of two boxes.
So a whole *run* of such lines is taken first, and is divided only where the boundaries are certain.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ttt_cli.game.errors import ExplainedError
from ttt_cli.game.shape import Shape
from ttt_cli.notation.blocks import Block
from ttt_cli.notation.marks import cleaned, is_literal, is_mark
from ttt_cli.notation.recognisers import boxes, layers
from ttt_cli.notation.resolver import LONGEST_TEXT, is_board
from ttt_cli.notation.setup import Board, Setup
from ttt_cli.notation.source import BRIEFLY, TOO_LONG, Lines

_WORD = re.compile(f"[^{re.escape(layers.SEPARATORS)}]+")
_MOST_LINES = 2000  # More than the tallest box takes.
_STRAY_WORD = re.compile("[a-z]{2,}")


class _Line(NamedTuple):
    number: int
    text: str


_Run = Sequence[_Line]


def split_boxes(lines: Lines, shape: Shape, setup: Setup) -> list[Block]:
    """Take the boxes that start at the next line, if that line is a part of one."""
    return _Boxes(shape, setup).take(lines) if is_part(lines.peek() or "", shape, setup) else []


def is_part(line: str, shape: Shape, setup: Setup) -> bool:
    """Whether a line looks like a heading, a rule, or a few rows of a box."""
    line = cleaned(line)
    if layers.may_be_title(line) and (rest := layers.heading_in(line)[1]):
        return is_part(rest, shape, setup)
    if layers.heading_in(line)[0] or layers.is_certain_rule(line):
        return True
    if not line.strip() or _stands_alone(line, setup) or boxes.is_comment(line, setup):
        return False
    words = _WORD.findall(line)
    cells = words if all(is_mark(word, setup.marks) for word in words) else "".join(words)
    marks = sum(is_mark(cell, setup.marks) for cell in cells)
    widest = max(shape.rows, shape.layers) * shape.cols
    # A row may have a typo, or a cell too many.
    if len(cells) <= widest + 1 and marks >= len(cells) - 1 and (marks > 0 or "|" in line):
        return True
    bare = _STRAY_WORD.sub("-", line, count=1)  # Or a word may have strayed into it.
    is_damaged = not setup.find and bare != line and re.fullmatch(r"[-XOxo_.| /\t]+", bare)
    return bool(is_damaged and "-" in line and len("".join(_WORD.findall(bare))) <= widest + 1)


def _stands_alone(line: str, setup: Setup) -> bool:
    if line == TOO_LONG or len(line) > LONGEST_TEXT:
        return True
    is_row_in_brackets = re.fullmatch(r"\s*\[[^][]*\]\s*", line)
    return (is_literal(line) and not is_row_in_brackets) or is_board(line, setup)


class _Boxes:
    def __init__(self, shape: Shape, setup: Setup) -> None:
        self.shape, self.setup = shape, setup

    def take(self, lines: Lines) -> list[Block]:
        run = [_Line(lines.number, cleaned(lines.take()))]
        while True:
            # A sender that pauses after a whole box is waiting for its answer.
            if not lines.has(wait=BRIEFLY) and self._is_complete(run):
                break
            line = lines.peek()
            if line is None or not self._continues(line, run[-1].text):
                break
            run.append(_Line(lines.number, cleaned(lines.take())))
            # A box with no blank line inside ends at one blank line. Any other box ends at two.
            if not line and len(run) < _MOST_LINES and self._is_closed(run):
                break
        return self._blocks(run)

    def _is_closed(self, run: _Run) -> bool:
        is_one_part = all(line.text for line in run[:-1])
        return (is_one_part or not run[-2].text) and self._is_box(run)

    def _is_complete(self, run: _Run) -> bool:
        ends_in_gap = len(run) > 2 and not (run[-1].text or run[-2].text)
        return ends_in_gap or any(isinstance(b.value, Board) for b in self._blocks(run)[-1:])

    def _continues(self, line: str, previous: str) -> bool:
        if line != TOO_LONG and (self._is_gap(line) or is_part(line, self.shape, self.setup)):
            return True
        # Any other line among the rows is a bad row. Under --find it is prose.
        is_inside = not (self._is_gap(previous) or self.setup.find)
        return is_inside and not _stands_alone(line, self.setup)

    def _is_gap(self, line: str) -> bool:
        return boxes.is_blank(line, self.shape) or boxes.is_comment(line, self.setup)

    def _blocks(self, run: _Run) -> list[Block]:
        texts = boxes.without_stray_spaces([line.text for line in run], self.setup)
        run = [_Line(line.number, text) for line, text in zip(run, texts, strict=True)]
        if sections := self._under_titles(run):
            return [block for section in sections for block in self._blocks(section)]
        starts = [i for i, line in enumerate(run) if layers.heading_in(line.text)[0]]
        if not starts:
            return self._by_gaps(run)
        above = [line for line in run[: starts[0]] if not layers.is_certain_rule(line.text)]
        numbers = [layers.heading_in(run[start].text)[0] for start in starts]
        firsts = [starts[band] for band in self._first_bands(numbers)]
        headed = [self._block(run[start:end]) for start, end in pairwise([*firsts, len(run)])]
        return self._by_gaps(above) + headed

    def _under_titles(self, run: _Run) -> list[_Run]:
        """Cut the run at headings such as `Board 1`, if they count whole boxes and not layers."""
        titles = [i for i, line in enumerate(run) if layers.may_be_title(line.text)]
        if not titles:
            return []
        sections: list[_Run] = []
        for start, end in pairwise([*titles, len(run)]):
            rest = layers.heading_in(run[start].text)[1]
            sections.append([run[start]._replace(text=rest), *run[start + 1 : end]])
        has_layers = any(layers.heading_in(line.text)[0] for lines in sections for line in lines)
        is_titled = has_layers or any(map(self._is_box, sections))
        return list(filter(None, [run[: titles[0]], *sections])) if is_titled else []

    def _first_bands(self, numbers: list[list[int]]) -> list[int]:
        """Given the numbers in each heading, return which headings start a box."""
        firsts, seen = [], list[int]()
        for band, named in enumerate(numbers):
            firsts += [] if seen else [band]
            seen = [] if boxes.is_each_layer(seen + named, self.shape) else seen + named
        if not seen:
            return firsts
        # A layer is missing or repeated. A box then starts wherever the numbers start again.
        steps = [after[0] - before[-1] for before, after in pairwise(numbers)]
        way = -1 if steps.count(-1) > steps.count(1) else 1
        named = sorted((number for heading in numbers for number in heading), reverse=way < 0)
        if numbers[0][0] != named[0] and numbers[-1][-1] != named[-1]:
            return [0]  # The layers are in no clear order, so nothing shows where a box starts.
        return [0, *(band for band, step in enumerate(steps, 1) if step * way <= 0)]

    def _by_gaps(self, run: _Run) -> list[Block]:
        groups = [(gap, [*lines]) for gap, lines in groupby(run, lambda x: self._is_gap(x.text))]
        while groups and groups[-1][0]:
            groups.pop()
        parts = [lines for is_gap, lines in groups if not is_gap]
        if not parts:
            return []
        gaps = [after[0].number - before[-1].number for before, after in pairwise(parts)]
        if len(parts) == self.shape.layers and all(map(self._is_layer, parts)):
            return [self._of_parts(parts)]
        # Where the gaps differ, the narrowest are inside boxes.
        narrowest = min(gaps, default=0)
        ends = [count for count, gap in enumerate(gaps, 1) if gap > narrowest]
        sections = [parts[start:end] for start, end in pairwise([0, *ends, len(parts)])]
        return [block for section in sections for block in self._evenly_spaced(section)]

    def _evenly_spaced(self, parts: list[list[_Line]]) -> Iterator[Block]:
        """Make boxes from parts with equal gaps. A part is one layer, or one or more boxes."""
        count = self.shape.layers
        for are_whole, group in groupby(parts, self._is_box):
            some = list(group)
            if are_whole or not any(map(self._is_layer, some)):
                yield from (block for part in some for block in self._without_gaps(part))
            elif len(some) % count == 0 or len(some) < count:
                yield from (self._of_parts(some[i : i + count]) for i in range(0, len(some), count))
            else:
                message = (
                    f"found {len(some)} layers, which do not make whole boards of {count}: add the"
                    " missing layer, or put two blank lines between boards"
                )
                yield self._of_parts(some)._replace(value=ExplainedError("shape", message))

    def _without_gaps(self, part: _Run) -> list[Block]:
        """Split lines that may be several boxes with nothing but rules between them."""
        whole = self._block(part)
        rows = [line for line in part if not layers.is_certain_rule(line.text)]
        if isinstance(whole.value, Board) or not rows:
            return [whole] if rows else []
        shape = self.shape
        for height in shape.layers * shape.rows, shape.layers, shape.rows:
            if len(rows) % height == 0 and len(rows) > height:
                blocks = [self._block(rows[i : i + height]) for i in range(0, len(rows), height)]
                if any(isinstance(block.value, Board) for block in blocks):
                    return blocks
        return [whole]

    def _is_layer(self, part: _Run) -> bool:
        return bool(boxes.layer_in([line.text for line in part], self.shape, self.setup))

    def _is_box(self, part: _Run) -> bool:
        return isinstance(self._block(part).value, Board)

    def _of_parts(self, parts: Sequence[_Run]) -> Block:
        return self._block([line for part in parts for line in (*part, _Line(0, ""))])

    def _block(self, run: _Run) -> Block:
        texts = [line.text for line in run]
        reading = boxes.box_in_lines(texts, self.shape, self.setup)
        return Block(run[0].number, "\n".join(texts).rstrip("\n"), reading)
