"""The loop shared by `winner`, `best`, `score` and `review`: read a position, answer, write."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from ttt_cli.analysis.result import Result, other_board
from ttt_cli.cli import console
from ttt_cli.cli.answers import Answers, Question
from ttt_cli.cli.messages import Messages
from ttt_cli.cli.progress import Progress
from ttt_cli.cli.settings import Settings
from ttt_cli.game.position import Position
from ttt_cli.notation.entries import Entry, read_arguments
from ttt_cli.notation.setup import Setup
from ttt_cli.report.formats import TABLES
from ttt_cli.report.view import View, with_order_columns

if TYPE_CHECKING:
    from ttt_cli.bulk.lines import Request


class Loop:
    """Holds a command's input, from its arguments or its files, and the writer for its answers."""

    def __init__(self, settings: Settings, view: View, setup: Setup) -> None:
        self.settings, self.setup, self.progress = settings, setup, Progress(settings)
        words, self.files = list(settings.words), list(settings.files)
        from_moves = setup.moves is not None and not (words or self.files)
        if words == ["-"] or not (words or self.files or from_moves):
            if not words and (not sys.stdin or console.is_a_person(sys.stdin)):
                raise click.UsageError(_asking_for_input(setup))
            words, self.files = [], [*self.files, "-"]
        self.entries = read_arguments(words, setup) if words or from_moves else []
        if setup.wants == "game" and not words and self._is_one_file_for_a_person():
            from ttt_cli.cli.files import first_entries

            if len(games := first_entries(self.files[0], setup, settings.layout())) == 1:
                self.entries, self.files = games, []
        self.is_single = len(self.entries) == 1 and not self.files
        self.writer = settings.writer(view, self.is_single)

    def _request(self, command: str | None) -> Request | None:
        settings = self.settings
        is_special = (
            *(settings.unchecked, settings.marks, settings.coords, settings.moves is not None),
            *(settings.find, settings.keep, settings.roles, settings.stats, settings.outcome_only),
        )
        # The compiled code can write the one-line text formats itself. With any other format, only
        # the `best` command uses the compiled code: that code finds the moves, and Python formats
        # them.
        is_served = self.writer.is_terse or (command == "best")
        if not command or not is_served or self.writer.gathers or any(is_special):
            return None
        from ttt_cli.bulk.lines import Request

        limits = self.progress.usual_limits
        return Request(command == "score", settings.quiet, limits, settings.first, settings.turn)

    def _is_one_file_for_a_person(self) -> bool:
        """Whether the input is one file, the output is a terminal, and --keep is not used.

        In that case, a file that holds a single game gets the full review. A script that reads the
        same file gets a one-line summary.
        """
        is_one = len(self.files) == 1 and self.files != ["-"] and os.path.isfile(self.files[0])
        return is_one and console.is_a_person(sys.stdout) and not self.settings.keep

    def run(self, question: Question, fast_path: str | None = None) -> int:
        """Answer the arguments and then the files, and give the exit status.

        `fast_path` names the compiled routine that can answer this call, if any: `best` or `score`.
        """
        if self.settings.format in TABLES and not (self.settings.columns or self.settings.summary):
            question = _noting_lost_rules(question, self.writer.view.columns)
        answers = Answers(question, self.writer, self.progress)
        messages = Messages(self.progress, "" if self.is_single else "argument")
        with self.progress:
            for entry in self.entries:
                is_file = entry is self.entries[0] and os.path.isfile(str(entry.input))
                advice = f"; to read the file of that name, write -f {entry.input}" * is_file
                answer = answers.answer(entry, messages, advice)
                self.progress.clear()
                # With several inputs, a bad one gets an error record, so that the answers stay in
                # step with the inputs. A single bad argument gets no record, unless the format
                # always has one.
                if not (self.is_single and answers.errors) or self.writer.shows_lone_error:
                    answers.write(answer)
            messages.finish()
            if self.files:
                from ttt_cli.cli.batches import answer_files

                answers.request = self._request(fast_path)
                answer_files(self.files, self.settings, self.setup, answers)
        if tail := self.writer.tail():
            answers.write(console.encoded(tail))
        return answers.status


def _noting_lost_rules(question: Question, columns: Sequence[str]) -> Question:
    """Warn if a record sets a rule that the table has no column for.

    The table's header is written before any record is read, so a column cannot be added.
    """
    noted = set(columns)

    def noting(position: Position, entry: Entry) -> Result:
        if (position.rules.other_board or position.rules.standard) and (
            lost := [n for n in with_order_columns(other_board(position)) if n not in noted]
        ):
            noted.update(lost)
            names = ",".join(lost)
            console.note(f"a record sets {names}, which the table lacks: add {names} to --columns")
        return question(position, entry)

    return noting


def _asking_for_input(setup: Setup) -> str:
    """The error message for a user who gave no board, moves or file."""
    from ttt_cli.cli.slips import line

    if setup.wants == "game":
        return f"give the game's moves, or a file with -f: try {line(*sys.argv[1:], '5', '1', '9')}"
    if setup.size:
        example = line(*sys.argv[1:], "empty")
        return f"give a board, or a file with -f: for the empty board, try {example}"
    return (
        f"give a board, the word empty, or a file with -f: try {line(*sys.argv[1:], 'X-O-X----')}"
    )
