"""The zero-sum game inside a call or a run-up: Mafia's bluffs against Town's choice of claimant."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from math import lcm
from typing import Literal, NamedTuple, TypeAlias

from probcore.budget import Budget
from probcore.games.mafia.power_roles.ratios import Ratio, exceeds, plus
from probcore.games.mafia.power_roles.state import Role
from probcore.process.zero_sum import solve_whole

How: TypeAlias = Literal["fake", "counter"]


class Bluff(NamedTuple):
    """A claim that Mafia could make in `times` cases.

    Town's value is `first` or `second` by which claimant it eliminates, and `otherwise` without the claim.
    """

    how: How
    role: Role
    first: Ratio
    second: Ratio
    otherwise: Ratio
    times: int = 1


class Mixes(NamedTuple):
    """How often Mafia makes each bluff when it can, and how often Town then eliminates the first claimant."""

    bluffs: Mapping[tuple[How, Role], Fraction]
    first: Mapping[Role, Fraction]


class Contest:
    """Mafia makes at most one bluff from each of its `openings`, which arise among so many equal `cases`.

    `honest` is Town's value if it makes none. A contest whose value is plainly no more than `to_beat` is left
    unsolved, with that as its value.
    """

    def __init__(
        self,
        honest: Ratio,
        openings: list[list[Bluff]],
        budget: Budget,
        cases: int = 1,
        to_beat: Ratio | None = None,
    ) -> None:
        self.value = honest
        self._roles: list[Role] = []
        self._openings: list[list[Bluff]] = []
        scale = lcm(*[value[1] for bluffs in openings for bluff in bluffs for value in bluff[2:5]])
        gains, sure_loss = [], 0
        for opening in openings:
            tempting, each, loss = [], [], 0
            for bluff in opening:
                _, role, first, second, otherwise, times = bluff
                without = otherwise[0] * (scale // otherwise[1])
                gain = (
                    times * (first[0] * (scale // first[1]) - without),
                    times * (second[0] * (scale // second[1]) - without),
                )
                if min(gain) < 0:
                    if role not in self._roles:
                        self._roles.append(role)
                    tempting.append(bluff)
                    each.append((self._roles.index(role), gain))
                    loss = min(loss, max(gain))
            if tempting:
                self._openings.append(tempting)
                gains.append(each)
                sure_loss += loss
        if not gains:
            return
        if to_beat and not exceeds(plus(honest, (sure_loss, scale * cases)), to_beat):
            self.value = to_beat
            return
        payoffs = [
            list(map(sum, product(*[[0] + [gain[picks[i]] for i, gain in each] for each in gains])))
            for picks in product((0, 1), repeat=len(self._roles))
        ]
        self._solved = solve_whole(payoffs, budget)
        self.value = plus(honest, (self._solved.value, scale * self._solved.total * cases))

    def mixes(self) -> Mixes:
        """A bluff that could never pay is left out, and so is Town's reply to it."""
        if not self._roles:
            return Mixes({}, {})
        _, rows, columns, total = self._solved
        bluffs = {(b.how, b.role): Fraction(0) for opening in self._openings for b in opening}
        for made, weight in zip(product(*([None, *each] for each in self._openings)), columns, strict=True):
            for bluff in filter(None, made):
                bluffs[bluff.how, bluff.role] += Fraction(weight, total)
        first = dict.fromkeys(self._roles, Fraction(0))
        for firsts, weight in zip(product((1, 0), repeat=len(self._roles)), rows, strict=True):
            for role, chosen in zip(self._roles, firsts, strict=True):
                first[role] += Fraction(chosen * weight, total)
        return Mixes(bluffs, first)
