"""Positions that differ only in the weights of their belief, and so can share all other work.

Values here are multiplied by the total weight, so that the value of a move is a plain sum over its outcomes.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from math import gcd, lcm
from operator import mul
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from probcore.games.mafia.power_roles.ratios import Ratio, reduced
from probcore.games.mafia.power_roles.state import Move, Outcome, Public, Secret

if TYPE_CHECKING:
    from probcore.games.mafia.power_roles.best_play import BestPlay

Weights: TypeAlias = tuple[int, ...]


class Sequel(NamedTuple):
    """What a move does to one secret: the wins that no belief affects, and the outcomes that are left."""

    settled: Ratio
    open: list[Outcome]


class _Step(NamedTuple):
    """A move as whole-number matrices on the weights, all `scale` times too large."""

    scale: int
    settled: list[int]
    branches: list[tuple[Scene, list[list[int]]]]


class Scene:
    """A public state, and the secrets that are possible in it."""

    def __init__(self, play: BestPlay, public: Public, secrets: tuple[Secret, ...]) -> None:
        self.play, self.public, self.secrets = play, public, secrets
        self.may_be_proven = {role for secret in secrets for role in secret.cleared}
        self.surely_proven = {role for role in self.may_be_proven if all(role in s.cleared for s in secrets)}
        self.guilt_in_doubt = len({not secret.known_mafia for secret in secrets}) == 2
        self._values: dict[Weights, Ratio] = {}
        self._steps: dict[Move, _Step] = {}

    def value(self, weights: Weights) -> Ratio:
        found = self._values.get(weights)
        if found is None:
            found = self._values[weights] = reduced(self.play.solve(self, weights))
        return found

    def after(self, weights: Weights, move: Move) -> Ratio:
        scale, settled, branches = self._steps.get(move) or self._prepare(move)
        top, bottom = sum(map(mul, settled, weights)), 1
        for scene, matrix in branches:
            new = [sum(map(mul, row, weights)) for row in matrix]
            common = gcd(*new)
            wins, games = scene.value(tuple([weight // common for weight in new]))
            top, bottom = top * games + common * wins * bottom, bottom * games
        return top, bottom * scale

    def _prepare(self, move: Move) -> _Step:
        sequels = [self.play.sequel(self.public, secret, move) for secret in self.secrets]
        bottoms = [way.chance[1] for sequel in sequels for way in sequel.open]
        self.play.budget.spend(60 + 20 * len(sequels) + 30 * len(bottoms))
        scale = lcm(*bottoms, *[sequel.settled[1] for sequel in sequels])
        sights: defaultdict[tuple[Public, Hashable], dict[Secret, list[int]]] = defaultdict(dict)
        for column, sequel in enumerate(sequels):
            for (top, bottom), public, secret, seen in sequel.open:
                sights[public, seen].setdefault(secret, [0] * len(sequels))[column] += top * (scale // bottom)
        branches = []
        for (public, _), rows in sights.items():
            scene = self.play.scene(public, rows)
            branches.append((scene, [rows[secret] for secret in scene.secrets]))
        settled = [top * (scale // bottom) for (top, bottom), _ in sequels]
        step = self._steps[move] = _Step(scale, settled, branches)
        return step
