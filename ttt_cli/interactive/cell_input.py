"""Choosing a cell on the full screen by typing its name, such as h8, or its number."""

from __future__ import annotations

from functools import lru_cache

from ttt_cli.game.names import Names


class CellInput:
    """Interprets the keys typed so far as a cell of one board. Letters must be in lower case."""

    def __init__(self, names: Names) -> None:
        cells = range(names.origin, names.origin + names.shape.cells)
        self.named = {names.text(cell): i for i, cell in enumerate(cells)} if names.labels else {}
        self.numbered = {str(cell): i for i, cell in enumerate(cells)}
        self.has_long_numbers = cells[-1] > 9
        self.middle = names.text(cells[names.shape.middle])
        # In a box, a cell can also be typed as its layer, row and column, such as 2,1,3.
        indexes = range(len(cells)) if names.shape.layers and self.has_long_numbers else ()
        self.placed = {",".join(map(str, names.place(1 << i))): i for i in indexes}

    @staticmethod
    @lru_cache(maxsize=1)
    def of(names: Names) -> CellInput:
        return CellInput(names)

    def index(self, typed: str) -> int | None:
        """The index of the cell that has exactly this name or number, if there is one."""
        if self.example(typed):
            return self.named.get(typed, self.placed.get(typed))
        return self.numbered.get(typed)

    def example(self, typed: str) -> str | None:
        """A cell's name that begins with `typed`, if there is one."""
        names = self.placed if self.placed and "," in typed else self.named
        return next((name for name in names if typed and name.startswith(typed)), None)

    def starts(self, key: str, is_command: bool) -> bool:
        """Whether a key begins a cell's name or number.

        On a board with named cells, any letter that is not a command begins a name, even if no
        cell has that letter. Suppose that the user mistypes d1 on a board with columns a to c.
        If the d were ignored, the 1 would mark cell 1.
        """
        is_stray_letter = bool(self.named) and key.isalpha() and not is_command
        return bool(self.example(key)) or key in self.numbered or is_stray_letter

    def continues(self, typed: str, key: str) -> bool:
        """Whether a key adds to what was typed.

        A digit typed after a letter is added to the name, even if no cell has that name.
        """
        longer = typed + key
        is_wrong_name = key.isdigit() and not typed.isdigit() and len(typed) < 8
        is_place = bool(self.placed) and key == "," and len(typed) < 8
        return bool(self.example(longer)) or longer in self.numbered or is_wrong_name or is_place

    def is_complete(self, typed: str) -> bool:
        """Whether to mark the cell without waiting for Enter. h1 must wait if h10 exists."""
        if typed in self.named:
            return sum(name.startswith(typed) for name in self.named) == 1
        return not self.has_long_numbers

    def help(self) -> dict[str, str]:
        """The line about typing a cell, for the help that `?` shows."""
        if self.named:
            short = next((name for name in self.named if not self.is_complete(name)), None)
            wait = f" ({short} needs Enter, as {short}0 exists)" if short else ""
            return {f"A name, such as {self.middle}": f"Mark that cell{wait}"}
        if not self.has_long_numbers:
            return {"A cell's number": "Mark that cell"}
        keys = {"A cell's number": "Go to that cell, which Enter then marks"}
        if self.placed:
            keys["Layer,row,column"] = f"The same, as in {[*self.placed][-1]}"
        return keys
