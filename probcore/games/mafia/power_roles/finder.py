"""Setups with power roles for a number of players, ranked by how near they are to even."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from probcore.errors import InputError, require_int, require_list
from probcore.games.mafia.power_roles.odds import RoleOdds, Size, solve_role_sizes
from probcore.games.mafia.power_roles.rules import RoleRules

PLAYERS = range(5, 26)

_USUAL = {
    "Cop": RoleRules(cop=True),
    "Cop with a peek": RoleRules(cop=True, peek=True),
    "Doctor": RoleRules(doctor=True),
    "Vigilante": RoleRules(vigilante=True),
    "Hunter": RoleRules(hunter=True),
    "Cop and Doctor": RoleRules(cop=True, doctor=True),
    "Cop and Doctor v Roleblocker": RoleRules(cop=True, doctor=True, roleblocker=True),
}


@dataclass(frozen=True)
class RoleSetup:
    """A list of roles at one size, Town first. `ev` is under `best_play`, or else under stated plans."""

    title: str
    teams: tuple[int, int]
    ev: Fraction
    best_play: bool


def find_role_setups(
    players: int | Iterable[int], among: Mapping[str, RoleRules] | None = None
) -> tuple[RoleSetup, ...]:
    """Setups for 5 to 25 players, by size. In each size best play comes first, and then the most even.

    They are made from the usual lists of roles, or `among` those given by title, with from a ninth to a
    quarter of the players in the Mafia. Asking for several sizes at once is quicker than one by one.

    >>> best = find_role_setups(5)[0]
    >>> best.title, best.teams, best.best_play
    ('Doctor', (4, 1), True)
    """
    setups = [
        RoleSetup(title, teams, odds.ev, odds.best_play)
        for title, _, teams, odds in solved_setups(players, among)
    ]
    return tuple(sorted(setups, key=lambda s: (sum(s.teams), not s.best_play, abs(s.ev - Fraction(1, 2)))))


def solved_setups(
    players: int | Iterable[int] = PLAYERS, among: Mapping[str, RoleRules] | None = None
) -> Iterator[tuple[str, RoleRules, Size, RoleOdds]]:
    """The title, rules, size and odds of each setup that the finder ranks."""
    counts = (
        require_list(players, "numbers of players", "players") if isinstance(players, Iterable) else [players]
    )
    for count in counts:
        require_int(count, "the number of players", least=PLAYERS[0], most=PLAYERS[-1], field="players")
    if not isinstance(among, Mapping | None):
        raise InputError("give the lists of roles as a dict from each title to its RoleRules", "among")
    sizes = [
        (count - mafia, mafia) for count in counts for mafia in range(1 + count // 9, 1 + (count + 1) // 4)
    ]
    for title, rules in (among or _USUAL).items():
        for teams, odds in solve_role_sizes(rules, sizes).items():
            yield title, rules, teams, odds
