"""EVs of large games in floating point, swept upwards by players alive with every Mafia count at once."""

from collections.abc import Generator, Iterator
from itertools import repeat
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from probcore.disk_cache import cached_on_disk
from probcore.errors import TooLargeError
from probcore.exact import Approx
from probcore.games.mafia.order import draws_in_a_row, stage_order
from probcore.games.mafia.phases import Phases, phases_of
from probcore.games.mafia.rules import Rules
from probcore.games.mafia.stage import Actions, Branch, Position, Stage, Weight, total_weight
from probcore.progress import report_progress

Block: TypeAlias = NDArray[np.float64]
Rows: TypeAlias = list[Block]
Step: TypeAlias = Iterator[Any]  # does one array operation on the next row each time it is advanced

# Work is array elements visited, counting a call to numpy as so many. The limit is some 15 seconds' worth.
_MOST_WORK = 3 * 10**10
_CALL_WORK = 2_500
_MOST_CELLS = 3 * 10**7
_BLOCK_CELLS = 2**16
_LEAST_BLOCK_ROWS = 16

# Weights are whole numbers below 2**53, so each branch of a draw costs four roundings of at most 2**-53 on
# values of at most 1; a fifth covers terms of second order and underflow. Averaging and choosing never
# enlarge an error, so these simply add up along the longest game.
_BRANCH_ERROR = 5 * 2.0**-53


class Sweep:
    """Town's chance in every stage, for Mafia counts up to `most_mafia` and the latest few rows.

    `tables[stage][-1 - i, m]` is for `players - i` alive, m of them Mafia. `history` older rows are kept
    before each new block.
    """

    def __init__(self, phases: Phases, start: Stage, most_mafia: int, history: int = 0) -> None:
        self._phases, self._most_mafia = phases, most_mafia
        self.actions = _shortened(phases, start)
        actions = [branches for offered in self.actions.values() for branches in offered.values()]
        self._history = max(history, *(branch.deaths for branches in actions for branch in branches))
        self._row_work = sum(3 * len(branches) - 2 for branches in actions) * (most_mafia + _CALL_WORK)
        draws = draws_in_a_row(phases, stage_order(phases, start))
        self._row_error = _BRANCH_ERROR * (max(map(len, actions)) - 1) * draws
        self._rows = max(_BLOCK_CELLS // (most_mafia + 256), _LEAST_BLOCK_ROWS)
        self.players = 0
        self._new = range(0)  # the numbers of players in the latest block
        self._views: dict[tuple[Stage, int, int, int], Rows] = {}
        self._chances: dict[tuple[Weight, Weight, range], Block] = {}
        shape = self._history + self._rows, most_mafia + 1
        if len(self.actions) * shape[0] * shape[1] > _MOST_CELLS:
            raise _too_large()
        self.tables = {stage: np.zeros(shape) for stage in self.actions}
        for stage, table in self.tables.items():
            limits = phases.limits(stage)
            if limits.too_few_mafia == "Town":
                table[:, : self._first_live(stage)] = 1
            if limits.too_many_mafia == "Town":
                table[:, self._first_live(stage) :] = 1

    def error(self, players: int) -> float:
        """A bound on the error of any chance with this many players."""
        return players * self._row_error

    def afford(self, players: int) -> None:
        """Refuse now if sweeping this far would take too long."""
        if players * self._row_work > _MOST_WORK:
            raise _too_large()

    def advance(self) -> None:
        """Sweep the next block of rows."""
        for table in self.tables.values():
            table[: self._history] = table[-self._history :]
        self._new = range(self.players + 1, self.players + 1 + self._rows)
        self._chances.clear()
        steps = [step for stage in self.actions for step in self._steps(stage)]
        for _row in zip(*steps, strict=True):
            pass  # zip runs every step on one row, then every step on the next
        self.players = self._new[-1]

    def _first_live(self, stage: Stage) -> int:
        return self._phases.limits(stage).live(self._most_mafia + 1).start

    def _steps(self, stage: Stage) -> Iterator[Step]:
        limits = self._phases.limits(stage)
        most = min(self._most_mafia, limits.live(self._new[-1]).stop - 1)
        counts = range(self._first_live(stage), most + 1)
        if not counts:
            return
        target = self._after(Branch(stage), counts)
        best = np.fmax if stage.chooser == "Town" else np.fmin
        usual, *others = self.actions[stage].values()
        so_far = yield from self._average(usual, counts, target)
        for branches in others:
            average = yield from self._average(branches, counts, self._scratch(counts))
            yield map(best, so_far, average, target)
            so_far = target
        if so_far is not target:
            yield map(np.positive, so_far, target)
        if limits.live(self._new[0]).stop <= most:
            over = [slice(max(limits.live(players).stop - counts.start, 0), None) for players in self._new]
            ended = [row[columns] for row, columns in zip(target, over, strict=True)]
            yield map(np.copyto, ended, repeat(float(limits.too_many_mafia == "Town")))
            self._views.clear()  # the next block is wider

    def _average(self, branches: tuple[Branch, ...], counts: range, out: Rows) -> Generator[Step, None, Rows]:
        """The first branch's value, moved towards each other branch's by the chance of that branch.

        Returns where the result will be, as a single branch needs no steps.
        """
        first = so_far = self._after(branches[0], counts)
        for branch in branches[1:]:
            change = self._scratch(counts)
            chance = self._chance(branch.weight, total_weight(branches), counts)
            yield map(np.subtract, self._after(branch, counts), first, change)
            yield map(np.multiply, change, chance, change)
            yield map(np.add, so_far, change, out)
            so_far = out
        return so_far

    def _scratch(self, counts: range) -> Rows:
        return [np.empty(len(counts))] * self._rows

    def _after(self, branch: Branch, counts: range) -> Rows:
        """Views of where a branch leads from each new row. Making them costs as much as using them."""
        if branch.stage.over:
            return [self.tables[branch.stage][0, : len(counts)]] * self._rows
        top, lost = self._history - branch.deaths, branch.mafia_lost
        key = branch.stage, top, counts.start - lost, counts.stop - lost
        if key not in self._views:
            self._views[key] = list(self.tables[branch.stage][top : top + self._rows, slice(*key[2:])])
        return self._views[key]

    def _chance(self, weight: Weight, total: Weight, counts: range) -> Block:
        if (weight, total, counts) not in self._chances:
            # A total below 1 belongs to a game that is over, whose value is then set.
            chance = self._weights(weight, counts) / np.maximum(self._weights(total, counts), 1)
            self._chances[weight, total, counts] = np.broadcast_to(chance, (self._rows, len(counts)))
        return self._chances[weight, total, counts]

    def _weights(self, weight: Weight, counts: range) -> Block:
        """Only a row or a column, where that says it all."""
        weights = np.array(float(weight.fixed))
        if weight.town:
            weights = weights + weight.town * np.arange(self._new.start, self._new.stop, dtype=float)[:, None]
        if weight.mafia != weight.town:
            weights = weights + (weight.mafia - weight.town) * np.arange(
                counts.start, counts.stop, dtype=float
            )
        return weights


def _shortened(phases: Phases, start: Stage) -> dict[Stage, Actions]:
    """Each stage's actions, leading past any stage that only kills a Townie, as a plain night does."""
    actions = {stage: phases.actions(stage) for stage in stage_order(phases, start)}
    forced = {
        stage: branches[0]
        for stage, offered in actions.items()
        for branches in offered.values()
        if len(offered) == len(branches) == 1
    }
    passed = {
        stage: only
        for stage, only in forced.items()
        if stage != start
        and not (only.mafia_lost or only.stage in forced)
        and phases.limits(stage) == phases.limits(only.stage)  # so a game that ended there stays ended
    }

    def onward(branch: Branch) -> Branch:
        kill = passed.get(branch.stage)
        return (
            branch._replace(stage=kill.stage, town_lost=branch.town_lost + kill.town_lost) if kill else branch
        )

    return {
        stage: {action: tuple(map(onward, branches)) for action, branches in offered.items()}
        for stage, offered in actions.items()
        if stage not in passed
    }


@cached_on_disk
def swept_chances(rules: Rules, start: Position) -> dict[str, Approx]:
    """Town's chance after each action of a game that is not over."""
    phases, (stage, town, mafia) = phases_of(rules), start
    players = town + mafia
    sweep = Sweep(phases, stage, mafia)
    sweep.afford(players)
    while sweep.players < players:
        sweep.advance()
        report_progress("Sweeping", min(sweep.players, players), players)
    row = players - sweep.players - 1

    def average(branches: tuple[Branch, ...]) -> float:
        weights = [branch.weight.at(town, mafia) for branch in branches]
        values = [sweep.tables[each.stage][row - each.deaths, mafia - each.mafia_lost] for each in branches]
        return float(np.clip(np.average(values, weights=weights if any(weights) else None), 0, 1))

    error = sweep.error(players + 1)
    return {action: Approx(average(branches), error) for action, branches in sweep.actions[stage].items()}


def _too_large() -> TooLargeError:
    return TooLargeError(
        "this game is too large even for a floating-point answer: the limit is about "
        "a million players with few Mafia, or 100,000 players with 10,000 Mafia"
    )
