"""One turn of Farkle, played for the most points on average."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import combinations
from typing import Any, TypeAlias

from probcore.dice.distribution import Distribution, die
from probcore.dice.pool import Pool
from probcore.disk_cache import cached_on_disk
from probcore.process.chain import Chain
from probcore.process.game import Game
from probcore.process.steps import Choice, End

GOAL = 10_000
DICE = range(1, 7)

Faces: TypeAlias = tuple[int, ...]
Option: TypeAlias = tuple[int, int]  # dice left to roll, and points set aside


@cache
def points(kept: Faces, bonus: int = 0) -> int:
    """What these dice score, or 0 if any does not count. `bonus` is for three pairs or a run of six."""
    total, counts = 0, Counter(kept)
    if bonus and [*counts.values()] in ([2] * 3, [1] * 6):
        return bonus
    for face, count in counts.items():
        triples, singles = divmod(count, 3)
        if singles and face not in (1, 5):
            return 0
        total += triples * (1000 if face == 1 else 100 * face) + singles * (100 if face == 1 else 50)
    return total


def options(faces: Faces, bonus: int = 0) -> tuple[Option, ...]:
    """The best score for each number of dice set aside, fewest first. A farkle has none.

    Nobody may take fewer points for the same number of dice, which would pay only to stay under the goal.
    """
    sizes = range(1, len(faces) + 1)
    best = {size: max(points(kept, bonus) for kept in combinations(faces, size)) for size in sizes}
    return tuple((len(faces) - size or 6, score) for size, score in best.items() if score)


@cache
def throw(dice: int, bonus: int = 0) -> Distribution:
    return Pool(die(6), dice).faces().map(lambda faces: options(faces, bonus))


def step(goal: int, bonus: int, state: tuple[int, Any]) -> End | Choice:
    """A state is the turn's points, with either the number of dice in hand or the options just rolled."""
    total, dice = state
    if isinstance(dice, tuple):
        return Choice({(left, score): (total + score, left) for left, score in dice}) if dice else End(0)
    if total >= goal:
        return End(total)
    rolled = {(total, offer): ways for offer, ways in throw(dice, bonus).weights.items()}
    return Choice({"bank": End(total), "roll": rolled})


@dataclass(frozen=True)
class BestPlay:
    """The `worth` of each turn total and number of dice in hand, and the totals to bank at."""

    worth: dict[tuple[int, int], Fraction]
    banks: dict[int, list[int]]


@cached_on_disk
def best_play(goal: int = GOAL, bonus: int = 0) -> BestPlay:
    game, totals = Game(partial(step, goal, bonus), exact=True), range(0, goal + 1, 50)
    worth = {(total, dice): game.value((total, dice)) for total in totals for dice in DICE}
    return BestPlay(worth, {dice: [n for n in totals if worth[n, dice] == n] for dice in DICE})


def turn(banks: Callable[[int, int], bool], prefers: Callable[[int, int], Any] | None = None) -> Distribution:
    """A turn's score under a rule. Both functions take the turn's points and the dice in hand.

    Of the options in a roll, the player takes the one that `prefers` rates highest, or else the most points.
    """

    def roll_on(state: tuple[int, int]) -> dict[tuple[int, int], int] | None:
        total, dice = state
        if not dice or total >= GOAL or banks(total, dice):
            return None
        taken = (
            _taken(dice, lambda option: prefers(total + option[1], option[0])) if prefers else _greedy(dice)
        )
        return {(total + score if score else 0, left): ways for (left, score), ways in taken.weights.items()}

    return Chain((0, 6), roll_on).outcome.map(lambda state: state[0])


def _taken(dice: int, rating: Callable[[Option], Any]) -> Distribution:
    """The option that is rated highest in a throw. A farkle leaves no dice and no points."""
    return throw(dice).map(lambda offer: max(offer, key=rating, default=(0, 0)))


@cache
def _greedy(dice: int) -> Distribution:
    return _taken(dice, lambda option: option[1])
