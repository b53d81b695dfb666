"""The game tree in Graphviz's DOT language, with boards for nodes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from ttt_cli.analysis.tree import Node, Tree
from ttt_cli.game.position import OTHER, Position
from ttt_cli.report import prose
from ttt_cli.report.tree import score_text, window_text

# From the Okabe-Ito palette, which colour-blind readers can tell apart.
_INK = {"X": "#D55E00", "O": "#0072B2"}
_BEST, _GREY, _FRESH = "#009E73", "#8A8A8A", "#FFF3C4"


def graph(position: Position, tree: Tree) -> str:
    side = tree.perspective
    caption = f"Scores are for {side}. The thick line is best play."
    levels: list[str] = []
    body = list(_statements(tree.root, position, 0, count(), levels))
    names = [f"MAX\\n{side} moves", f"MIN\\n{OTHER[side]} moves"]
    for ply, first in enumerate(levels):
        body.append(f'level{ply} [label="{names[ply % 2]}", fontcolor="#555555", fontsize=15]')
        body.append(f"{{ rank=same; level{ply} -> {first} [style=invis] }}")
        if ply:
            body.append(f"level{ply - 1} -> level{ply} [style=invis, weight=100]")
    head = [
        'graph [fontname="Helvetica", fontcolor="#555555", nodesep=0.18, ranksep=0.55, pad=0.25]',
        f'graph [label="\\n{caption if tree.proven else prose.NOT_PROVEN}", splines=false]',
        'node [fontname="Helvetica", shape=plain, ordering=out]',
        f'edge [arrowhead=none, color="{_GREY}", tailport=s, headport=n]',
    ]
    return "digraph game {\n" + "".join(f"  {line}\n" for line in head + body) + "}"


def _statements(
    node: Node,
    root: Position,
    ply: int,
    numbers: Iterator[int],
    levels: list[str],
    parent: str = "",
) -> Iterator[str]:
    """`levels` gathers the first node of each ply, beside which its label goes."""
    name = f"n{next(numbers)}"
    if ply == len(levels):
        levels.append(name)
    yield f"{name} [label=<{_label(node, root)}>]"
    if parent:
        yield f"{parent} -> {name}" + (f' [color="{_BEST}", penwidth=4]' if node.best else "")
    for child in node.children:
        yield from _statements(child, root, ply + 1, numbers, levels, name)
    if node.cut:
        cells = [" ".join(map(str, node.cut[i : i + 4])) for i in range(0, len(node.cut), 4)]
        text = "\\n".join(["cut", *cells])
        look = f'shape=box, style="dashed,rounded", color="{_GREY}", fontcolor="{_GREY}"'
        yield f'{name}cut [label="{text}", {look}, fontsize=12]'
        yield f"{name} -> {name}cut [style=dashed]"


def _label(node: Node, root: Position) -> str:
    rules = root.rules
    cells = [
        f'<td width="20" height="20" fixedsize="true"'
        f' bgcolor="{_FRESH if cell == node.move else "white"}">'
        + (
            ""
            if mark == "-"
            else f'<font color="{_INK[mark]}" point-size="13"><b>{mark}</b></font>'
        )
        + "</td>"
        for cell, mark in enumerate(node.board, rules.origin)
    ]
    rows = ["".join(cells[i : i + rules.cols]) for i in range(0, rules.cells, rules.cols)]
    score = score_text(node, "&#8804; ", "&#8805; ").replace("-", "&#8722;")
    notes = [
        f'<font point-size="16" color="{_BEST if node.best else "black"}"><b>{score}</b></font>'
    ]
    if "alpha" in vars(node):
        window = "&#945; {}  &#946; {}".format(*window_text(node, "&#8734;"))
        notes.append(f'<font point-size="11">{window.replace("-", "&#8722;")}</font>')
    if node.same:
        notes.append(
            f'<font point-size="11" color="#555555">1 of {len(node.same) + 1} alike</font>'
        )
    grid = "".join(f"<tr>{row}</tr>" for row in rows)
    frame = f'border="0" cellborder="1" cellspacing="0" cellpadding="0" color="{_GREY}"'
    size = f'fixedsize="true" width="{20 * rules.cols}" height="{20 * rules.rows}"'
    inner = [f"<table {frame} {size}>{grid}</table>", *notes]
    return (
        '<table border="0" cellspacing="0" cellpadding="1">'
        + "".join(f"<tr><td>{part}</td></tr>" for part in inner)
        + "</table>"
    )
