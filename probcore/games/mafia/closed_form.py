"""Balance points of Vanilla and White Flag, whose even games are too large to sweep quickly.

Town does best to skip whenever an even number are alive, so only odd numbers matter. Let the votes run on
until one player is left, or three under a White Flag: Town has won if no Mafia, or at most one, lasted so
long. Inclusion and exclusion gives that from the chance that k given members all last, which is the product
of 1 - k/n over the days. It is 0 for any odd k above the number left.
"""

from bisect import bisect_right
from functools import partial
from math import comb, exp, pi, sqrt

from probcore.exact import Approx
from probcore.games.mafia.rules import Rules
from probcore.progress import report_progress

Point = tuple[int, Approx]

# With at least M^2 players the terms add up to under 5 in size, and each has under 50 roundings.
_LAST_TERM = 40  # the rest add under 1e-20
_ERROR = 1e-13


def covers(rules: Rules) -> bool:
    return rules.changes <= {"white_flag"}


def crossings(rules: Rules, counts: range) -> list[tuple[Point, Point]]:
    """For each Mafia count, the last Town not surely above even and the Town closest to it, with chances."""
    found = []
    for mafia in counts:
        chance = partial(chance_at, mafia=mafia, white_flag=rules.white_flag)
        odd_sizes = range(mafia**2 | 1, 9 * mafia**2, 2)
        above = odd_sizes[bisect_right(odd_sizes, 0.5 + _ERROR, key=chance)]
        sides = {players - mafia: Approx(chance(players), _ERROR) for players in (above - 2, above)}
        closest = min(sides.items(), key=lambda side: abs(side[1].value - 0.5))
        found.append(((max(sides) - 1, sides[min(sides)]), closest))
        report_progress("Finding balance points", mafia, counts[-1])
    return found


def chance_at(players: int, mafia: int, white_flag: bool) -> float:
    """Town's chance with an odd number of players, at least the square of the Mafia."""
    one_lasts = _wallis(players // 2) / players
    if white_flag:
        left, chance = 3, 6 * comb(mafia, 3) * one_lasts / (players - 1)
    else:
        left, chance = 1, -mafia * one_lasts
    groups_last = 1.0  # the mean number of groups of k Mafia that all last
    for k in range(0, min(mafia, _LAST_TERM) + 1, 2):
        chance += groups_last * (1 - k if white_flag else 1)
        groups_last *= (mafia - k) * (mafia - k - 1) * (left - k) / ((k + 1) * (k + 2) * (players - k))
    return chance


def _wallis(days: int) -> float:
    """The product of 2/1, 4/3, 6/5 and so on. From 500 days, Stirling's series is off by under 1e-16."""
    if days < 500:
        return float(4**days / comb(2 * days, days))
    return sqrt(pi * days) * exp(1 / (8 * days) - 1 / (192 * days**3))
