"""Where Town's chance crosses 50%, for every Mafia count in one sweep."""

import numpy as np

from probcore.exact import Approx
from probcore.games.mafia.phases import phases_of
from probcore.games.mafia.position import opening
from probcore.games.mafia.rules import Rules
from probcore.games.mafia.sweep import Block, Sweep
from probcore.progress import report_progress

_FORECAST_FROM = 2_000  # players; before this, the progress so far says little about the rest


class Mark:
    """For each Mafia count, one number of players and Town's chance there."""

    def __init__(self, most_mafia: int) -> None:
        self.players = np.zeros(most_mafia + 1, dtype=int)
        self.chance = np.full(most_mafia + 1, np.inf)

    def move(self, columns: np.ndarray, rows: np.ndarray, block: Block, top: int) -> None:
        self.players[columns] = top + rows
        self.chance[columns] = block[rows, columns]

    def read(self, mafia: int, error: float) -> tuple[int, Approx]:
        return int(self.players[mafia]) - mafia, Approx(float(self.chance[mafia]), error)


def crossings(rules: Rules, counts: range) -> list[tuple[tuple[int, Approx], tuple[int, Approx]]]:
    """For each Mafia count, the last Town not surely above even and the Town closest to even, with chances.

    The chance zigzags with the length of a day and night, so a count is finished only when two such cycles
    and a whole block of rows are above even.
    """
    phases, most = phases_of(rules), counts[-1]
    start = opening(phases)
    sweep = Sweep(phases, start, most, history=2 * (rules.eliminations + 1))
    sweep.afford(2 * most)
    last, closest = Mark(most), Mark(most)
    first = 0  # the smallest count that is not finished
    while first <= most:
        sweep.afford(sweep.players * most // max(first, 1) if sweep.players > _FORECAST_FROM else 0)
        sweep.advance()
        block, error = sweep.tables[start], sweep.error(sweep.players)
        top = sweep.players - len(block) + 1
        reaches = block[:, first:].max(axis=0) >= 0.5 - error
        columns = first + np.flatnonzero(reaches)
        crossing = columns[block[:, columns].min(axis=0) <= 0.5 + error]
        _note(block, top, crossing, error, last, closest)
        first = int(min([most + 1, *crossing[:1], *first + np.flatnonzero(~reaches)[:1]]))
        report_progress("Finding balance points", first - 1, most)
    errors = {mafia: sweep.error(int(max(last.players[mafia], closest.players[mafia]))) for mafia in counts}
    return [(last.read(mafia, error), closest.read(mafia, error)) for mafia, error in errors.items()]


def _note(block: Block, top: int, columns: np.ndarray, error: float, last: Mark, closest: Mark) -> None:
    """Move the marks of the counts that cross in this block. Of equally close Towns, keep the smallest."""
    if not columns.size:
        return
    leads = block[:, columns] - 0.5
    last.move(columns, len(block) - 1 - (leads[::-1] <= error).argmax(axis=0), block, top)
    distances = np.abs(leads)
    least = distances.min(axis=0)
    closer = least < np.abs(closest.chance[columns] - 0.5) - 2 * error
    rows = (distances <= least + 2 * error).argmax(axis=0)
    closest.move(columns[closer], rows[closer], block, top)
