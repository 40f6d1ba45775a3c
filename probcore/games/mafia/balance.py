"""How large Town must be for an even game."""

from dataclasses import dataclass

from probcore.disk_cache import cached_on_disk
from probcore.errors import InputError, require_int
from probcore.exact import Approx
from probcore.games.mafia.catalogue import variant
from probcore.games.mafia.order import has_rows
from probcore.games.mafia.phases import phases_of
from probcore.games.mafia.position import opening
from probcore.games.mafia.rules import Rules
from probcore.games.mafia.solution import Chance, ev

MOST_MAFIA = 50_000
_MOST_EXACT_PLAYERS = 60


@dataclass(frozen=True)
class BalancePoint:
    """For one size of Mafia, the largest Town whose EV is at most 50% and the Town whose EV is closest to it.

    Of equally close Towns, `closest` is the smallest. An EV is exact up to 60 players. Above that it is an
    `Approx`, and values that differ by no more than their errors count as equal.
    """

    mafia: int
    threshold: int
    threshold_ev: Chance
    closest: int
    closest_ev: Chance

    @property
    def certain(self) -> bool:
        """False if the threshold's EV is too near 50% for a float to prove that it is not above."""
        chance = self.threshold_ev
        return not isinstance(chance, Approx) or chance.value + chance.error <= 0.5


def balance_points(rules: Rules | str = "vanilla", *, most_mafia: int) -> tuple[BalancePoint, ...]:
    """The balance point for each size of Mafia, from the smallest that the rules allow. Needs numpy.

    Once Town is ahead at every size in a long run, it is taken to stay ahead. A Mafia that is behind
    even against the smallest Town that can hold its roles has no balance point, and is left out.

    >>> [(point.mafia, point.threshold, point.closest) for point in balance_points("vanilla", most_mafia=2)]
    [(1, 5, 4), (2, 18, 19)]
    """
    rules = variant(rules)
    if not can_sweep_for_balance(rules):
        raise InputError(
            "a balance point needs the wiki's own rules, and a Town that is ahead at every large size; "
            "`even_table` finds the most even setups of these",
            "rules",
        )
    counts = mafia_counts(rules, most_mafia)
    return _balance_points(rules, counts)


def can_sweep_for_balance(rules: Rules) -> bool:
    phases = phases_of(rules)
    return not rules.parts and all(part.steady for part in phases.parts) and has_rows(phases, opening(phases))


def mafia_counts(rules: Rules, most_mafia: int) -> range:
    """From the smallest Mafia that has a game to play."""
    phases = phases_of(rules)
    least = phases.limits(opening(phases)).live(MOST_MAFIA).start
    most = require_int(most_mafia, "the largest Mafia", least=least, most=MOST_MAFIA, field="most_mafia")
    return range(least, most + 1)


@cached_on_disk
def _balance_points(rules: Rules, counts: range) -> tuple[BalancePoint, ...]:
    from probcore.games.mafia import closed_form, crossings

    method = closed_form if closed_form.covers(rules) else crossings

    def refined(mafia: int, town: int, chance: Approx) -> tuple[int, Chance]:
        return town, ev(rules, town=town, mafia=mafia) if town + mafia <= _MOST_EXACT_PLAYERS else chance

    return tuple(
        BalancePoint(mafia, *refined(mafia, *last), *refined(mafia, *closest))
        for mafia, (last, closest) in zip(counts, method.crossings(rules, counts), strict=True)
        if last[0] >= rules.least_town
    )
