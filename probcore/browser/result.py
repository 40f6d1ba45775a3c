"""An answer as a calculator shows it: the same at build time and in the browser."""

from dataclasses import replace
from functools import cached_property

from probcore import commands
from probcore.browser import chart
from probcore.browser.question import Pairs, as_given
from probcore.commands.terminal import command_line
from probcore.report.drawing import svg
from probcore.report.figure import Figure
from probcore.report.numbers import shown
from probcore.report.table import Table, sentences
from probcore.report.writers import html, layout

ROWS_AT_ONCE = 200  # thousands would freeze the page while it lays them out


class Result:
    """A long table is shown in parts, each named by the index of its `first` row."""

    def __init__(self, name: str, question: Pairs) -> None:
        command = commands.load(name)
        given = as_given(command, question)
        self._answer = command.run(given)
        self._command_line = command_line(name, command, given)
        self._saved = "".join(
            f", with the program saved as {each.file}" for each in command.options if each.file
        )
        self.headline, self.table = self._answer.headline, self._answer.table

    def opening_part(self, row_key: str | None = None) -> int:
        """The part that holds a linked row, or else the likeliest one."""
        rows = self.table.rows
        if len(rows) <= ROWS_AT_ONCE:
            return 0
        if row_key and row_key in (keys := self.table.row_keys):
            index = keys.index(row_key)
        else:
            values = [row[self.table.row_headers].value for row in rows]
            sizes = [0.0 if value is None or isinstance(value, str) else float(value) for value in values]
            index = sizes.index(max(sizes))
        return index - index % ROWS_AT_ONCE

    def part(self, first: int) -> Table:
        table, count = self.table, len(self.table.rows)
        if count <= ROWS_AT_ONCE:
            return table
        rows = table.rows[first : first + ROWS_AT_ONCE]
        return replace(
            table,
            rows=rows,
            columns=tuple(replace(column, shade=None) for column in table.columns),  # tints compare all rows
            assumptions=(
                f"This is {len(rows)} rows of {count:,}; downloads hold them all.",
                *table.assumptions,
            ),
        )

    def html(self, first: int) -> str:
        part = self.part(first)
        return (
            f'<p class="pc-headline">{html.text(self.headline)}</p>'
            + html.exhibit(part.title, self._part_chooser(first) + html.grid(part) + html.notes(part))
            + self._chart_html()
            + f'<p class="pc-command">On the command line{self._saved}: '
            + f"<code>{html.text(self._command_line)}</code></p>"
        )

    @cached_property
    def svg(self) -> str:
        return chart.draw(self._figure) if self._figure else ""

    def svg_file(self) -> str:
        """The chart with its caption and assumptions, as it leaves the page that states them."""
        if not self._figure:
            return ""
        data = self._figure.data()
        assumptions = sentences([*self.table.assumptions, *data.assumptions])
        return svg.captioned(self.svg, replace(data, assumptions=assumptions))

    @cached_property
    def _figure(self) -> Figure | None:
        return self._answer.chart() if self._answer.chart else None

    def _chart_html(self) -> str:
        if not self._figure:
            return ""
        stated = {*self.table.assumptions, *layout.summary(self.table, "percent")}
        own = " ".join(sentence for sentence in self._figure.assumptions if sentence not in stated)
        notes = f'<p class="pc-assumes">{html.text(own)}</p>' if own else ""
        picture = f'<div class="pc-picture">{svg.inline(self.svg, "answer")}</div>'
        return html.exhibit(self._figure.title, picture + notes, kind="figure")

    def _part_chooser(self, chosen: int) -> str:
        rows = self.table.rows
        if len(rows) <= ROWS_AT_ONCE:
            return ""
        options = []
        for first in range(0, len(rows), ROWS_AT_ONCE):
            ends = (rows[first], rows[first : first + ROWS_AT_ONCE][-1])
            label = html.text(" to ".join(shown(row[0]) for row in ends))
            options.append(f'<option value="{first}"{" selected" * (first == chosen)}>{label}</option>')
        return f'<label class="pc-parts">Rows <select>{"".join(options)}</select></label>'
