"""What a role is, and the two halves of a game in progress: what everyone sees, and what nobody does."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from probcore.games.mafia.power_roles.ratios import Ratio, times


@dataclass(frozen=True, eq=False, repr=False)
class Role:
    """One role: its names, its rulings in words, and its power.

    `name` is its switch in the rules. A role that acts at `night` picks at random among the other players of
    the kinds that `targets` gives, from what is public and the roles that cannot be protected.
    """

    name: str
    title: str
    party_title: str
    help: str
    rulings: tuple[str, ...]
    team: Literal["Town", "Mafia"] = "Town"
    night: Literal["checks", "protects", "shoots", "blocks"] | None = None
    targets: Callable[[Public, Roles], tuple[Kind, ...]] = lambda public, unprotected: ()
    survives_nights: bool = False
    shoots_on_death: bool = False

    def __repr__(self) -> str:
        return self.name


Roles: TypeAlias = frozenset[Role]
NO_ROLES: Roles = frozenset()

# As a kind, "town" and "cleared" take in the unclaimed roles among them, and a role is a believed one.
# As a group, they are only the plain Townies, and a role is its holder, claimed or not.
Kind: TypeAlias = Literal["town", "cleared", "mafia", "caught"] | Role
Group: TypeAlias = Kind


class Public(NamedTuple):
    phase: Literal["day", "night"]
    town: int  # unproven members of Town
    cleared: int  # proven members of Town who have claimed nothing
    mafia: int  # unproven
    caught: int  # proven Mafia
    unclaimed: Roles  # living, and counted in `town` or `cleared`
    believed: Roles = NO_ROLES  # living, and counted in neither
    blocker: bool = False  # the Roleblocker lives
    no_death: bool = False  # last night, so Town may not skip
    last_shot: bool = False  # a dying player's shot comes before the phase

    @property
    def teams(self) -> tuple[int, int]:
        return self.town + self.cleared + len(self.believed), self.mafia + self.caught

    @property
    def roles(self) -> Roles:
        return self.unclaimed | self.believed


class Secret(NamedTuple):
    """Which players an unclaimed Cop knows is uniform given how many, so counts are enough."""

    known_town: int = 0  # unproven players whose side an unclaimed Cop knows
    known_mafia: int = 0
    cleared: Roles = NO_ROLES  # unclaimed roles held by proven players


class Outcome(NamedTuple):
    """One way for an event to turn out. `seen` is whatever the table learns that `public` does not keep."""

    chance: Ratio
    public: Public
    secret: Secret
    seen: Hashable = None


Event: TypeAlias = Callable[..., list[Outcome]]  # of a public state, a secret and any details
Move: TypeAlias = tuple[Any, ...]  # an event, then its details

CERTAIN: Ratio = (1, 1)


def members(public: Public, cleared_roles: Roles, *kinds: Kind) -> dict[Group, int]:
    """How many players of these kinds are in each group."""
    groups: dict[Group, int] = {}
    for kind in kinds:
        if isinstance(kind, Role):
            groups[kind] = 1
        elif kind in ("mafia", "caught"):
            groups[kind] = getattr(public, kind)
        else:
            roles = cleared_roles if kind == "cleared" else public.unclaimed - cleared_roles
            groups.update(dict.fromkeys(roles, 1))
            groups[kind] = getattr(public, kind) - len(roles)
    return {group: count for group, count in groups.items() if count}


def present(public: Public, *kinds: Literal["town", "cleared", "mafia", "caught"]) -> list[Kind]:
    return [kind for kind in kinds if getattr(public, kind)]


def suspects(public: Public) -> tuple[Kind, ...]:
    """Whom Town would shoot."""
    return ("caught",) if public.caught else ("town", "mafia")


def then(outcomes: list[Outcome], event: Event, *details: object) -> list[Outcome]:
    """One event after another."""
    return [
        after if chance is CERTAIN else Outcome(times(chance, after.chance), *after[1:])
        for chance, public, secret, _ in outcomes
        for after in event(public, secret, *details)
    ]
