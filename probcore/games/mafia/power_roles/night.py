"""What can happen in a night, given the whole truth and both sides' orders."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from probcore.games.mafia.power_roles.day import dies
from probcore.games.mafia.power_roles.ratios import Ratio
from probcore.games.mafia.power_roles.roles import COP, cop
from probcore.games.mafia.power_roles.state import (
    Group,
    Kind,
    Outcome,
    Public,
    Role,
    Roles,
    Secret,
    members,
    present,
    then,
)

_Player: TypeAlias = tuple[Group, int]  # the number tells apart two players of one group


class Orders(NamedTuple):
    shoot: bool
    attack: Kind | None
    block: Kind | None


class Deaths(NamedTuple):
    """What dawn shows."""

    attacked: Group | None
    shot: Group | None
    same_player: bool


def night(public: Public, secret: Secret, orders: Orders, unprotected: Roles) -> list[Outcome]:
    outcomes = []
    for chance, deaths, checks in _attacks(public, secret.cleared, orders, unprotected):
        dead = [deaths.attacked] if deaths.same_player else [deaths.attacked, deaths.shot]
        ways = [Outcome(chance, public._replace(phase="day", no_death=not any(dead)), secret)]
        if checks and COP in public.unclaimed and COP not in dead:
            ways = then(ways, cop.check)
        for group in filter(None, dead):
            ways = then(ways, dies, group)
        if checks and COP in public.believed and COP not in dead:
            ways = then(ways, cop.announce, public.town + public.mafia)
        outcomes += [Outcome(way.chance, way.public, way.secret, deaths) for way in ways]
    return outcomes


def holder(public: Public, power: str) -> Role | None:
    """The living role with this night power."""
    return next((role for role in public.roles if role.night == power), None)


def blocks_open(public: Public, roles: Iterable[Role]) -> list[Kind | None]:
    """The kinds that the Roleblocker may choose, in the order of `roles`."""
    kinds: list[Kind | None] = [role for role in roles if role.night and role in public.believed]
    if any(role.night for role in public.unclaimed):
        kinds += present(public, "town", "cleared")
    return kinds if kinds and public.blocker else [None]


@lru_cache(maxsize=4096)
def _attacks(
    public: Public, cleared: Roles, orders: Orders, unprotected: Roles
) -> list[tuple[Ratio, Deaths, bool]]:
    """Who dies, and whether the Cop is free to check. None of it rests on what the Cop knows."""

    def pool(kind: Kind | None) -> dict[Group, int]:
        return members(public, cleared, kind) if kind else {}

    def targets(role: Role | None) -> dict[Group, int]:
        found = members(public, cleared, *role.targets(public, unprotected)) if role else {}
        return {group: count for group, count in found.items() if group is not role}

    def killed(player: _Player | None, saved: _Player | None) -> Group | None:
        if not player or (player == saved and player[0] not in unprotected):
            return None
        return None if isinstance(player[0], Role) and player[0].survives_nights else player[0]

    shooter, protector = holder(public, "shoots") if orders.shoot else None, holder(public, "protects")
    marks, patients = targets(shooter), targets(protector)
    actors = [(role, 0) for role in public.roles if role.night]
    weights: Counter[tuple[Deaths, bool]] = Counter()
    for victim, victims in _anyone(pool(orders.attack), None):
        blockable = pool(orders.block)
        if victim and orders.block == orders.attack and sum(blockable.values()) > 1:
            blockable[victim[0]] -= 1
        for blocked, blocks in _one_of(blockable, actors):
            idle = blocked[0] if blocked else None
            for mark, shots in _anyone(marks, victim):
                hit = None if idle is shooter else mark
                for patient, visits in _one_of(patients, {victim, hit}):
                    saved = None if idle is protector else patient
                    attacked, shot = killed(victim, saved), killed(hit, saved)
                    deaths = Deaths(attacked, shot, bool(shot) and hit == victim)
                    weights[deaths, idle is not COP] += victims * blocks * shots * visits
    total = weights.total()
    return [((weight, total), *result) for result, weight in weights.items()]


def _anyone(pool: dict[Group, int], earlier: _Player | None) -> Iterator[tuple[_Player | None, int]]:
    """The ways to pick from a pool, which may hold a player who was picked earlier."""
    if not pool:
        yield None, 1
    for group, count in pool.items():
        if earlier and earlier[0] == group:
            yield earlier, 1
            if count > 1:
                yield (group, 1), count - 1
        else:
            yield (group, 0), count


def _one_of(pool: dict[Group, int], players: Iterable[_Player | None]) -> list[tuple[_Player | None, int]]:
    """The ways to pick from a pool, when only these players matter. None stands for all the rest."""
    ways: list[tuple[_Player | None, int]] = [(each, 1) for each in players if each and pool.get(each[0])]
    rest = sum(pool.values()) - len(ways)
    return [*ways, (None, rest or 1)] if rest or not ways else ways
