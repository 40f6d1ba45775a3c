"""What a command takes and gives, stated once for the terminal and for web forms."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Literal, TypeAlias

from probcore.errors import InputError, TooLargeError, unknown
from probcore.report.figure import Figure
from probcore.report.table import Table

Given: TypeAlias = Mapping[str, Sequence[str]]

NEEDED = "this is needed"


class PlacedError(InputError):
    """A fault in one of an option's values. `place` counts them from 0."""

    def __init__(self, message: str, field: str | None, place: int) -> None:
        super().__init__(message, field)
        self.place = place


class TooLargeForBrowserError(TooLargeError):
    """A question that only the command line can answer."""


@contextmanager
def at_place(place: int, option: str | None = None) -> Iterator[None]:
    """Blame bad input on this value of an option, so that a form can point at its box."""
    try:
        yield
    except InputError as error:
        raise PlacedError(str(error), option or error.field, place) from None


@dataclass(frozen=True)
class Preset:
    """What one choice means for later options, so that a form can show it.

    `values` are theirs unless changed, `unused` have no meaning, and `aliases` also name the choice.
    """

    values: Given
    unused: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Option:
    """One input: `--name` in a terminal, a field called `label` in a form, `?name=` in an address.

    `count` is how many values it takes: 0 for a switch, 2 for a pair, "+" for a list. One value is read
    into a value and several into a tuple. Left out, it is its `default` as typed, or else None (False for a
    switch).

    In a terminal, `joins` says whether a positional word carries on the value before it. A program is
    read from a file instead, and `file` is the name that examples give it.

    In a form, `group` folds it under a heading, `parts` labels the halves of a pair, and `lines` is the
    height of its box. `presets` has an entry for each choice. The option that `undoes` lists what is taken
    away from a preset; it has no box, as emptying the others says the same.
    """

    name: str
    label: str
    help: str
    read: Callable[[str], object] = str.strip
    default: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    count: int | Literal["+"] = 1
    required: bool = False
    positional: bool = False
    joins: Callable[[str, str], bool] | None = None
    file: str = ""
    group: str = ""
    parts: tuple[str, ...] = ()
    lines: int = 1
    presets: Mapping[str, Preset] = field(default_factory=dict, hash=False)
    undoes: bool = False
    aliases: tuple[str, ...] = ()  # other names that a terminal or an address may use

    @property
    def attribute(self) -> str:
        return self.name.replace("-", "_")

    def value(self, typed: Sequence[str] | None) -> object:
        if self.count == 0:
            return typed is not None
        texts = typed or self.default
        if not texts:
            if self.required:
                raise InputError(NEEDED, self.name)
            return None
        if self.count != "+" and len(texts) != self.count:
            raise InputError(f"give {self.count} value{'s' * (self.count > 1)}, not {len(texts)}", self.name)
        values = []
        for place, text in enumerate(texts):
            with at_place(place, self.name):
                values.append(self._read_one(text))
        return values[0] if self.count == 1 else tuple(values)

    def _read_one(self, text: str) -> object:
        """An option with its own reader may accept more spellings than its choices list."""
        if self.required and not text.strip():
            raise InputError(NEEDED)
        if not self.choices or self.read is not str.strip:
            return self.read(text)
        if text.strip().lower() not in self.choices:
            raise unknown("choice", text, self.choices)
        return text.strip().lower()


@dataclass(frozen=True)
class Answer:
    """A sentence that answers the question, the table behind it, and a chart made only on demand."""

    headline: str
    table: Table
    chart: Callable[[], Figure] | None = None


@dataclass(frozen=True)
class Command:
    """`answer` gets each option's value as an attribute (dashes become underscores).

    `example` is a typical question, which help shows and a calculator opens with. `headlines` gives questions
    too many to answer in full ahead of time, each with the headline that `answer` would give it.
    """

    options: tuple[Option, ...]
    answer: Callable[[SimpleNamespace], Answer]
    example: Given
    headlines: Callable[["Command"], Iterable[tuple[Given, str]]] | None = None

    def read(self, given: Given) -> SimpleNamespace:
        names = [option.name for option in self.options]
        for name in given:
            if name not in names:
                raise unknown("option", name, names)
        return SimpleNamespace(**{each.attribute: each.value(given.get(each.name)) for each in self.options})

    def run(self, given: Given) -> Answer:
        """Answer from text as typed. An InputError's `field` is the name of the option at fault."""
        asked = self.read(given)
        try:
            return self.answer(asked)
        except InputError as error:
            name = (error.field or "").replace("_", "-")
            error.field = name if any(option.name == name for option in self.options) else None
            raise
