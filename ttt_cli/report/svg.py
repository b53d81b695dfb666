"""Draws boards as one SVG picture: a single board for a slide, or a sheet of several."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import wrap

from ttt_cli.analysis.effects import line_name, listed
from ttt_cli.analysis.result import Result
from ttt_cli.game.errors import BoardError
from ttt_cli.game.position import Position
from ttt_cli.report import ink, svg_board
from ttt_cli.report.board import age_sentences, describe
from ttt_cli.report.panel import Panel
from ttt_cli.report.rule_words import unusual_rules
from ttt_cli.report.style import escaped
from ttt_cli.report.view import View
from ttt_cli.report.writers import Fields, Writer

_MARGIN, _LINE, _FONT, _NOTE_FONT = 20, 20, 15, 12
_TITLE_FONT, _TITLE_LINE = 22, 28
_LETTER = 0.56  # The width of an average letter, as a fraction of the font size.
_NARROWEST, _SHEET = 200, 760  # A sheet is about as wide as a printed page.
_NARROWEST_WITH_RULES = 320  # Unusual rules make a long caption.
_MOST_LISTED = 12


class Sheet(Writer):
    """Collects boards into one picture.

    A board that could not be read leaves a gap, so the boards' numbers still match the input.
    """

    gathers = shows_doubt = True
    shows_stats = False

    def __init__(self, view: View, title: str | None = None) -> None:
        self.view, self.title = view, title
        self.panels: list[Panel] = []

    def answer(self, position: Position | None, result: Result, fields: Fields) -> str:
        assert self.view.panel and position
        panel = self.view.panel(position, result)
        if "id" in fields:
            panel = panel._replace(caption=f"{str(fields['id'])[:40]}: {panel.caption}")
        self.panels.append(panel)
        return ""

    def error(self, line: int, text: object, error: BoardError, fields: Fields) -> str:
        self.panels.append(Panel(None, f"This board could not be read ({error.name})."))
        return ""

    def tail(self) -> str:
        has_boards = any(panel.position for panel in self.panels)
        return picture(self.panels, self.title) + "\n" if has_boards else ""


def picture(panels: Sequence[Panel], title: str | None = None) -> str:
    panels = [
        each._replace(
            caption=each.caption + (unusual_rules(each.position.rules) if each.position else "")
        )
        for each in panels
    ]
    if len(panels) > 1:
        panels = [each._replace(caption=f"{n}. {each.caption}") for n, each in enumerate(panels, 1)]
    sizes = [svg_board.extent(panel.position) for panel in panels if panel.position]
    has_rules = any(panel.position.rules.other_board for panel in panels if panel.position)
    narrowest = _NARROWEST_WITH_RULES if has_rules else _NARROWEST
    width, height = max(narrowest, *(w for w, _ in sizes)), max(h for _, h in sizes)
    captions = [_caption_lines(panel, width) for panel in panels]
    across = max(min(len(panels), _SHEET // (width + 2 * _MARGIN)), 1)
    step_x, step_y = width + 2 * _MARGIN, height + 2 * _MARGIN + _LINE * max(map(len, captions))
    whole_x = across * step_x
    heading = ink.heading_lines(title, whole_x - 2 * _MARGIN, _TITLE_FONT) if title else []
    above = _TITLE_LINE * len(heading) + _MARGIN * bool(heading)
    whole_y = above + -(-len(panels) // across) * step_y + _MARGIN // 2
    title = title or (panels[0].caption if len(panels) == 1 else f"A sheet of {len(panels)} boards")
    description = " ".join(map(_in_words, panels))
    parts = ink.opening(whole_x, whole_y, title, description)
    for n, line in enumerate(heading):
        middle = _MARGIN + _TITLE_LINE * (n + 0.5)
        parts.append(ink.label(line, whole_x / 2, middle, _TITLE_FONT, "ink"))
    for n, (panel, caption) in enumerate(zip(panels, captions, strict=True)):
        left, top = n % across * step_x + _MARGIN, above + n // across * step_y + _MARGIN
        if panel.position:
            indent = (width - svg_board.extent(panel.position)[0]) / 2
            parts.append(f'<g transform="translate({left + indent:g} {top})">')
            parts += *svg_board.board(panel, panel.position), "</g>"
        for i, (line, size, colour) in enumerate(caption, 1):
            parts.append(ink.label(line, left + width / 2, top + height + _LINE * i, size, colour))
    return "\n".join([*parts, "</svg>"])


def _caption_lines(panel: Panel, width: int) -> list[tuple[str, int, str]]:
    """The caption and the notes, wrapped to `width`. Each line has its font size and colour."""
    notes = list(panel.notes)
    if panel.position:
        notes = [*age_sentences(panel.position), *_listed_lines(panel.position), *notes]
    if panel.plies and panel.position and svg_board.is_cramped(panel.position):
        notes.append("Circled numbers are plies (move order). X is solid, O hollow.")
    texts = [(panel.caption, _FONT, "ink"), *((note, _NOTE_FONT, "faint") for note in notes)]
    return [
        (line, size, colour)
        for text, size, colour in texts
        for line in wrap(escaped(text), int(width / (_LETTER * size)))
    ]


def _listed_lines(position: Position) -> list[str]:
    """A note that gives the lines of --win-lines, which cannot be guessed from the board."""
    rules = position.rules
    if not (rules.win_lines and 0 < len(rules.lines) <= _MOST_LISTED):
        return []
    return [f"The lines: {listed(line_name(rules, position.names, line) for line in rules.lines)}."]


def _in_words(panel: Panel) -> str:
    if not panel.position:
        return panel.caption
    names = panel.position.names
    labels = ", ".join(f"{names.phrase(cell)}: {label}" for cell, label in panel.labels.items())
    plies = ", ".join(f"ply {ply} at {names.phrase(cell)}" for cell, ply in panel.plies.items())
    parts = [panel.caption, describe(panel.position).replace("\n", " ")]
    parts += [f"{panel.legend} {labels}."] * bool(labels) + [f"Moves: {plies}."] * bool(plies)
    return " ".join([*parts, *(f"{note}." if note[-1].isdigit() else note for note in panel.notes)])
