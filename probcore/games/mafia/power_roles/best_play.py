"""Best play by both sides.

Every bluff is settled the same day, so after each death Mafia's choices are public and both sides hold one
belief about the secret. A position is the public state with that belief, and positions are solved backwards.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from functools import cache

from probcore.budget import Budget
from probcore.games.mafia.power_roles import day
from probcore.games.mafia.power_roles.beliefs import Belief, Sight, belief_in
from probcore.games.mafia.power_roles.choices import Action, Day
from probcore.games.mafia.power_roles.claims import Mixes
from probcore.games.mafia.power_roles.night import Orders, blocks_open, holder, night
from probcore.games.mafia.power_roles.ratios import ONE, ZERO, Ratio, exceeds, expected, reduced, times
from probcore.games.mafia.power_roles.roles import COP
from probcore.games.mafia.power_roles.rules import RoleRules, roles_of, unprotected, winner
from probcore.games.mafia.power_roles.scenes import Scene, Sequel, Weights
from probcore.games.mafia.power_roles.state import Event, Kind, Move, Outcome, Public, Secret, present


class BestPlay:
    """Town's chance to win from any position."""

    def __init__(self, rules: RoleRules, budget: Budget) -> None:
        self.rules, self.budget = rules, budget
        self.roles, self.unprotected = roles_of(rules, "Town"), unprotected(rules)
        self._scenes: dict[tuple[Public, frozenset[Secret]], Scene] = {}
        self.sequel, self._moves, self._known = (
            cache(self._sequel),
            cache(self._list_moves),
            cache(self._known_value),
        )

    def value(self, public: Public, belief: Belief) -> Fraction:
        scene, weights = self._position(public, belief)
        return Fraction(*scene.value(weights)) / sum(weights)

    def after(self, public: Public, belief: Belief, event: Event, *details: Hashable) -> Fraction:
        scene, weights = self._position(public, belief)
        return Fraction(*scene.after(weights, (event, *details))) / sum(weights)

    def by_day(self, public: Public, belief: Belief) -> tuple[dict[Action, Fraction], dict[Action, Mixes]]:
        """Town's chance after each of its choices, and how both sides then mix."""
        scene, weights = self._position(public, belief)
        today = Day(scene, weights)
        contests = {action: today.contest(action) for action in today.honest}
        chances = {action: Fraction(*contest.value) / sum(weights) for action, contest in contests.items()}
        return chances, {action: contest.mixes() for action, contest in contests.items()}

    def orders(self, public: Public) -> list[list[Orders]]:
        """For each order that Town can give at dusk, Mafia's replies."""
        shots = [False] if not holder(public, "shoots") else [True] if public.caught else [False, True]
        blocks = blocks_open(public, self.roles)
        return [
            [Orders(shoot, kind, block) for kind in self._attacks(public) for block in blocks]
            for shoot in shots
        ]

    def _attacks(self, public: Public) -> Iterator[Kind | None]:
        yield from (role for role in self.roles if role in public.believed)
        yield from present(public, "cleared", "town")
        if self.rules.self_kill:
            yield from present(public, "mafia", "caught")
        if self.rules.optional_kill:
            yield None

    def _list_moves(self, public: Public) -> list[list[Move]]:
        """For each of Town's choices, Mafia's replies. There are none on a day of claims, which `Day` has."""
        if public.last_shot:
            return [[(day.last_shot,)]] + ([] if public.caught else [[(day.holds_fire,)]])
        if public.phase == "night":
            return [[(night, orders, self.unprotected) for orders in each] for each in self.orders(public)]
        return [[(day.eliminated, "caught")]] if public.caught else []

    def scene(self, public: Public, secrets: Iterable[Secret]) -> Scene:
        key = public, frozenset(secrets)
        found = self._scenes.get(key)
        if found is None:
            self.budget.spend(100)
            found = self._scenes[key] = Scene(self, public, tuple(key[1]))
        return found

    def _position(self, public: Public, belief: Belief) -> tuple[Scene, Weights]:
        weights = dict(belief)
        scene = self.scene(public, weights)
        return scene, tuple([weights[secret] for secret in scene.secrets])

    def solve(self, scene: Scene, weights: Weights) -> Ratio:
        """The value of a position that has not been met before."""
        best = ZERO
        if choices := self._moves(scene.public):
            self.budget.spend(100 * len(choices) * len(choices[0]))
            for first, *others in choices:
                worst = scene.after(weights, first)
                for move in others:
                    if exceeds(worst, best) and exceeds(worst, value := scene.after(weights, move)):
                        worst = value
                best = worst if exceeds(worst, best) else best
            return best
        self.budget.spend(200 + 500 * len(scene.public.unclaimed))
        today = Day(scene, weights)
        # Bluffs only lower a choice's value, so one that is no better without them need not be solved.
        for action, honest in reversed(today.honest.items()):
            if exceeds(honest, best) and exceeds(value := today.contest(action, best).value, best):
                best = value
        return best

    def _sequel(self, public: Public, secret: Secret, move: Move) -> Sequel:
        outcomes = move[0](public, secret, *move[1:])
        self.budget.spend(100 + 120 * len(outcomes))
        settled, left = [], []
        revealed: defaultdict[Sight, list[tuple[Secret, Ratio]]] = defaultdict(list)
        for outcome in outcomes:
            chance, after, hidden, seen = outcome
            if known := self._known(after):
                settled.append((chance, known))
            elif COP in public.unclaimed and COP not in after.unclaimed:
                # The whole secret has come out or died with the Cop, so the old belief is of no account.
                revealed[after, seen].append((hidden, chance))
            elif len(choices := self._moves(after)) == 1 == len(choices[0]):
                # Nobody has a choice there, so go straight on.
                won, further = self.sequel(after, hidden, choices[0][0])
                settled.append((chance, won))
                left += [Outcome(times(chance, c), p, s, (after, seen, more)) for c, p, s, more in further]
            else:
                left.append(outcome)
        for (after, _), chances in revealed.items():
            scene, weights = self._position(after, belief_in(chances))
            value = times(scene.value(weights), (1, sum(weights)))
            settled += [(chance, value) for _, chance in chances]
        return Sequel(reduced(expected(settled)), left)

    def _known_value(self, public: Public) -> Ratio | None:
        """The value of a public state, if it is the same under every belief."""
        if team := winner(self.rules, public):
            return ONE if team == "Town" else ZERO
        no_secret = COP not in public.unclaimed and not (public.cleared and public.unclaimed)
        if no_secret or self._results_are_useless(public):
            return self.scene(public, [Secret()]).value((1,))
        return None

    def _results_are_useless(self, public: Public) -> bool:
        """Among the last three, Mafia contests the Cop's claim, and the vote that follows ends the game."""
        last_day = public.teams == (2, 1) and public.phase == "day" and not self.rules.strict_majority
        return last_day and public.unclaimed == {COP} and not (self.rules.no_bluffs or public.last_shot)
