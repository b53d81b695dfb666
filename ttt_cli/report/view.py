"""`View`, which tells the writer of each format how to show one command's result."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ttt_cli.analysis.result import About
from ttt_cli.game.position import Position
from ttt_cli.report.style import Style

if TYPE_CHECKING:
    from ttt_cli.analysis.summary import Judged
    from ttt_cli.report.panel import Panel

Row = dict[str, Any]

ABOUT = tuple(name for name in About.__annotations__ if name != "stated_rule")
STATS = "engine", "nodes", "ms"
ORDER_COLUMNS = "order_x", "order_o"
_PARTS = "played", "moves", "stats"  # Nested JSON objects that a table flattens into columns.
# Columns for an input record's id, and for its error if it is bad. `View.adding` always includes
# them, because a table's header is written before any record is read.
CARRIED = "id", "error"


class Echo:
    """Wraps a value that came from the user's input, so that a table knows to escape it."""

    def __init__(self, value: object) -> None:
        self.value = value


class View(NamedTuple):
    """Functions that show one kind of result. A format is offered only if its function is set."""

    # The full answer, for a person who asked one question.
    page: Callable[[Any, Any, Style], str]
    # `line` gives the fields of the tab-separated line that is printed for each of many positions.
    # `brief` gives the bare answer for `-q`.
    line: Callable[[Position, Any], Sequence[object]] | None = None
    brief: Callable[[Position, Any], str] | None = None
    # The rows of a table. If `columns` is empty, the first row's keys are the columns.
    rows: Callable[[Any], Iterable[Row]] | None = None
    columns: Sequence[str] = ()
    spare_columns: Sequence[str] = ()  # Further columns that `--columns` may choose.
    # A (field, column name) pair for each input field that `--keep` copies to the output.
    kept: tuple[tuple[str, str], ...] = ()
    # A drawing in Graphviz's language.
    graph: Callable[[Position, Any], str] | None = None
    # The board to draw in an SVG picture.
    panel: Callable[[Position, Any], "Panel"] | None = None
    # A game record in SGF. The third argument holds the input's fields, such as `id`.
    sgf: Callable[[Position, Any, Mapping[str, object]], str] | None = None
    # The objects to write as JSON.
    records: Callable[[Any], Iterable[Row]] = lambda result: [vars(result)]
    # The graded moves, as pairs of a side and a move, for `--summary`.
    judged: Callable[[Any], Iterable[tuple[str | None, "Judged"]]] | None = None

    def adding(self, *columns: str) -> "View":
        own = [name for name in self.columns if name not in CARRIED]
        return self._replace(columns=[*own, *columns, *CARRIED])

    def on_other_board(self, names: Sequence[str]) -> "View":
        """Add these columns: `layer` before `row`, and the rest after those about the position."""
        columns = list(self.columns)
        if "layer" in names and "row" in columns and "layer" not in columns:
            columns.insert(columns.index("row"), "layer")
        if "canonical" in columns:
            place = columns.index("canonical") + 1
            columns[place:place] = [name for name in names if name != "layer"]
        return self._replace(columns=columns) if names else self

    def keeping(self, fields: Sequence[str]) -> "View":
        taken = [*self.columns, *self.spare_columns]
        kept = tuple(
            (field, distinct_name(field, taken, "kept")) for field in dict.fromkeys(fields)
        )
        return self.adding(*(column for _, column in kept))._replace(kept=kept) if kept else self

    def every_column(self) -> dict[str, str]:
        """Map each name that `--columns` accepts, in lower case, to its column."""
        names = {name.lower(): name for name in (*self.columns, *self.spare_columns)}
        inner = {f"{part}.{key}": name for key, name in names.items() for part in _PARTS}
        return names | inner | {f"kept.{field.lower()}": column for field, column in self.kept}


def with_order_columns(row: Mapping[str, Any]) -> Row:
    """Replace the field `order`, if there is one, by a column for each side."""
    columns = dict(zip(ORDER_COLUMNS, row.get("order", {}).values(), strict=False))
    return {name: value for name, value in row.items() if name != "order"} | columns


def distinct_name(name: str, taken: Sequence[str], prefix: str) -> str:
    """The column name for a user's field. It gets a prefix if ttt already uses the name."""
    return f"{prefix}_{name}" if name.lower() in taken else name
