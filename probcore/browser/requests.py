"""What the worker asks of probcore. Each request holds its question, so a fresh worker can serve it."""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from time import monotonic
from typing import Any

from probcore import commands, progress
from probcore.browser.result import Result
from probcore.commands.command import Command, PlacedError, TooLargeForBrowserError
from probcore.dice.anydice.faults import ProgramError
from probcore.errors import InputError
from probcore.report.numbers import Display, exact, shown
from probcore.report.toolbar import views
from probcore.report.writers import write

_PROGRESS_SECONDS = 0.1

_result = lru_cache(maxsize=2)(Result)


def start(name: str, report: Callable[[str, int, int], None]) -> None:
    """Import the command, and report the progress of its work from now on."""
    commands.load(name)
    due = 0.0

    def now_and_then(task: str, done: int, total: int) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + _PROGRESS_SECONDS
            report(task, done, total)

    progress.listener = now_and_then


def respond(name: str, request: str) -> str:
    """JSON in and out. The reply holds a `value`, or else what `_refusal` says."""
    asked = json.loads(request)
    action, question = _ACTIONS[asked.pop("action")], tuple(map(tuple, asked.pop("question")))
    try:
        return json.dumps({"value": action(_result(name, question), **asked)})
    except InputError as error:
        return json.dumps(_refusal(commands.load(name), error))


def _refusal(command: Command, error: InputError) -> dict[str, object]:
    """The message in a form's terms, the place at fault, and whether a terminal would do better."""
    labels = {option.name: option.label for option in command.options}
    flag = rf"--({'|'.join(labels)}) (\w+)"

    def as_boxes(flags: re.Match[str]) -> str:
        return " " + " and ".join(f"“{labels[name]}” {value}" for name, value in re.findall(flag, flags[0]))

    refusal: dict[str, object] = {
        "error": re.sub(rf"(?: {flag})+", as_boxes, str(error)),
        "field": error.field,
    }
    if isinstance(error, PlacedError):
        refusal["place"] = error.place
    if isinstance(error, ProgramError):
        refusal["line"] = error.line
    if isinstance(error, TooLargeForBrowserError):
        refusal["terminal"] = True
    return refusal


def _answer(result: Result, first: int | None = None, row: str | None = None) -> str:
    return result.html(result.opening_part(row) if first is None else first)


def _view(result: Result, first: int, display: Display, link: str) -> object:
    return views(result.part(first), display, link)


def _exact(result: Result, row: int, column: int) -> str:
    cell = result.table.rows[row][column]
    return exact(cell) or shown(cell)


def _file(result: Result, format: str, link: str) -> str:
    return result.svg_file() if format == "svg" else write(result.table, format, link=link)


_ACTIONS: dict[str, Callable[..., Any]] = {"answer": _answer, "view": _view, "exact": _exact, "file": _file}
