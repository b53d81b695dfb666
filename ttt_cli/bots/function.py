"""A bot that is a Python function, called in a process of its own."""

from __future__ import annotations

import json
import os
import shutil
import sys
from typing import Any

from ttt_cli.analysis.audit import PATIENCE, BotFault
from ttt_cli.bots.base import CannotStart, ProcessBot, legal_cell
from ttt_cli.bots.child import Child
from ttt_cli.game.errors import quoted
from ttt_cli.game.position import Position
from ttt_cli.search.budget import Budget

_HOST = os.path.join(os.path.dirname(__file__), "function_host.py")
_GUARD = 'put the code that starts a game under `if __name__ == "__main__":`'


class FunctionBot(ProcessBot):
    def __init__(self, target: str, timeout: float) -> None:
        super().__init__(timeout)
        self.file, _, self.function = target.rpartition(":")
        if not self.file or not self.function.isidentifier():
            raise CannotStart(f"{quoted(target)} is not FILE:FUNCTION, as bot.py:best_move is")
        if not os.path.isfile(self.file):
            raise CannotStart(f"there is no file {quoted(self.file, 200)}: check its path")

    def ask(self, position: Position, budget: Budget) -> int:
        child = self.child or self._load(budget)
        child.write(json.dumps([[None if m == "-" else m for m in row] for row in position.rows]))
        reply = self._reply(child, budget)
        if "error" in reply:
            raise BotFault(f"crashed with {reply['error']}")
        if reply["move"] == "None":
            raise BotFault("returned None: return (row, col), or a cell, on every path")
        return legal_cell(reply["move"], position, 0, "A function counts from 0, not from 1")

    def _load(self, budget: Budget) -> Child:
        # The user's own Python has the packages that the bot needs, and ttt's may not.
        child = self.start(
            [shutil.which("python3") or sys.executable, _HOST, self.file, self.function]
        )
        reply = self._reply(child, budget, f" while being imported ({_GUARD})")
        if "functions" in reply:
            known = ", ".join(reply["functions"]) or "none"
            raise CannotStart(
                f"{quoted(self.file, 200)} has no function {self.function}; its functions: {known}"
            )
        if "error" in reply:
            message = f"crashed when imported, with {reply['error']}"
            if reply["error"].startswith(("EOFError", "SystemExit")):
                message = f"starts a game when imported ({reply['error']}): {_GUARD}"
            raise BotFault(message, cost=PATIENCE)
        return child

    def _reply(self, child: Child, budget: Budget, doing: str = "") -> dict[str, Any]:
        line = self.wait_for_line(child, budget, doing)
        try:
            return dict(json.loads(line))
        except (ValueError, TypeError):
            raise BotFault(
                f"could not be called: Python printed {quoted(line)}", PATIENCE
            ) from None
