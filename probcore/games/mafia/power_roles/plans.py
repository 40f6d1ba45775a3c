"""Stated plans for both sides, for games too large for best play.

A plan rests on no belief, so its exact value needs only the true states, of which there are far fewer.
"""

from collections.abc import Hashable, Iterator
from fractions import Fraction

from probcore.budget import Budget
from probcore.games.mafia.power_roles import day
from probcore.games.mafia.power_roles.beliefs import Belief
from probcore.games.mafia.power_roles.night import Orders, blocks_open, holder, night
from probcore.games.mafia.power_roles.ratios import ONE, ZERO, Ratio, expected, reduced
from probcore.games.mafia.power_roles.roles import COP, DOCTOR, HUNTER, ROLEBLOCKER, VIGILANTE
from probcore.games.mafia.power_roles.rules import RoleRules, may_skip, roles_of, unprotected, winner
from probcore.games.mafia.power_roles.state import Event, Kind, Public, Role, Secret, present

LABEL = "These are the exact odds of stated plans for both sides, not of best play."

_MASS_CLAIM_FROM = 4  # roles, on both sides
_LAST_CHANCE, _WAITS_FROM = 2, 5  # Town's lead


def sentences(rules: RoleRules) -> Iterator[str]:
    roles = roles_of(rules)
    yield LABEL
    yield "Town's lead is how many Townies must die for Mafia to win. A lead of 1 or 2 is its last chance."
    if len(roles) >= _MASS_CLAIM_FROM:
        yield "Town opens by calling on every role but a Cop or Doctor."
    if COP in roles:
        yield "Each morning Town calls on the Cop if it knows a Mafia member."
    if COP in roles and DOCTOR in roles and not rules.macho_cop:
        unless = " and the Roleblocker does not" if ROLEBLOCKER in roles else ""
        skips = "" if rules.must_eliminate else ", and skips with a lead over 1"
        yield f"While Cop and Doctor live{unless}, Town calls on the Cop at once{skips}."
    if not rules.must_eliminate:
        but = " (while the Vigilante lives, only at 2)" if VIGILANTE in roles else ""
        waits = f", or is {_WAITS_FROM} or more with the Cop unclaimed" if COP in roles else ""
        yield f"Town skips, if it may, when its lead is even{but}{waits}."
    yield "Unless it skips, Town runs a player up. On its last chance it first calls on every role."
    if VIGILANTE in roles:
        yield "The Vigilante shoots blind unless the lead is 2."
    if HUNTER in roles:
        yield "The Hunter shoots blind if the game is otherwise lost, or the next day's lead would be even."
    if not rules.no_bluffs:
        yield from _bluffing(rules)
    yield "Mafia attacks a believed role who can die, or else a proven Townie, or else an unproven one."
    if rules.roleblocker:
        yield "Mafia blocks another believed role if it can, or else an unproven Townie."
    if len(titles := [role.title for role in roles_of(rules, "Town")]) > 1:
        yield f"Where several roles would do, both sides take them in this order: {', '.join(titles)}."


def _bluffing(rules: RoleRules) -> Iterator[str]:
    yield "Of two claimants Town eliminates the one who was run up, or after a call tosses a coin."
    yield (
        "Mafia bluffs only while every proven Townie has claimed. Then a member who is run up fakes a role, "
        "and on Town's last chance Mafia counters every claim."
    )
    if rules.cop:
        yield "Earlier, if it can spare a member, Mafia counters a Cop who answers a call half of the time."
    if rules.hunter:
        yield "Mafia never counters a Hunter unless it can spare a member."


class Plans:
    """Town's chance to win when both sides do as `sentences` says."""

    def __init__(self, rules: RoleRules, budget: Budget) -> None:
        self._rules, self.budget = rules, budget
        self._roles, self._unprotected = roles_of(rules, "Town"), unprotected(rules)
        crowded = len(roles_of(rules)) >= _MASS_CLAIM_FROM
        self._called_first = [role for role in self._roles if crowded and role not in (COP, DOCTOR)]
        self._values: dict[tuple[Public, Secret], Ratio] = {}

    def value(self, public: Public, belief: Belief) -> Fraction:
        total = sum(weight for _, weight in belief)
        return Fraction(
            *expected(((weight, total), self._value(public, secret)) for secret, weight in belief)
        )

    def _value(self, public: Public, secret: Secret) -> Ratio:
        found = self._values.get((public, secret))
        if found is None:
            found = self._values[public, secret] = reduced(self._play(public, secret))
        return found

    def _after(self, public: Public, secret: Secret, event: Event, *details: Hashable) -> Ratio:
        outcomes = event(public, secret, *details)
        self.budget.spend(150 + 250 * len(outcomes))
        return expected([(chance, self._value(after, hidden)) for chance, after, hidden, _ in outcomes])

    def _lead(self, public: Public) -> int:
        town, mafia = public.teams
        return town - mafia + self._rules.strict_majority

    def _guarded(self, public: Public) -> bool:
        return DOCTOR in public.roles and COP not in self._unprotected

    def _play(self, public: Public, secret: Secret) -> Ratio:
        if team := winner(self._rules, public):
            return ONE if team == "Town" else ZERO
        if public.last_shot:
            lead = self._lead(public) - (public.phase == "night")
            if public.caught or lead <= 0 or lead % 2 == 0:
                return self._after(public, secret, day.last_shot)
            return self._value(public._replace(last_shot=False), secret)
        if public.phase == "night":
            return self._after(public, secret, night, self._orders(public), self._unprotected)
        if public.caught:
            return self._after(public, secret, day.eliminated, "caught")
        return self._day(public, secret)

    def _day(self, public: Public, secret: Secret) -> Ratio:
        hidden = [role for role in self._roles if role in public.unclaimed]
        for role in self._called_first:
            if role in hidden:
                return self._call(public, secret, role)
        following = COP in public.roles and self._guarded(public) and not public.blocker
        if COP in hidden and (following or secret.known_mafia):
            return self._call(public, secret, COP)
        lead = self._lead(public)
        evens = lead == 2 if VIGILANTE in public.roles else lead % 2 == 0
        waits = (following and lead > 1) or (COP in hidden and lead >= _WAITS_FROM)
        if may_skip(self._rules, public) and (evens or waits):
            return self._value(day.dusk(public), secret)
        if hidden and lead <= _LAST_CHANCE:
            return self._call(public, secret, hidden[0])
        return self._run_up(public, secret, hidden)

    def _run_up(self, public: Public, secret: Secret, hidden: list[Role]) -> Ratio:
        if hidden and self._bluffs(public):
            mafia = self._after(public, secret, day.faker_out, hidden[0])
        else:
            mafia = self._after(public, secret, day.eliminated, "mafia")
        unproven = public.town + public.mafia
        holders = [
            ((1, unproven), self._after(public, secret, day.believed, r))
            for r in hidden
            if r not in secret.cleared
        ]
        townies = ONE, self._after(public, secret, day.townie_run_up)
        return expected([townies, ((public.mafia, unproven), mafia), *holders])

    def _bluffs(self, public: Public) -> bool:
        return not (self._rules.no_bluffs or public.cleared)

    def _call(self, public: Public, secret: Secret, role: Role) -> Ratio:
        spare = public.mafia > 1 + self._rules.white_flag
        ends: tuple[Event, ...] = (day.believed,)
        if self._bluffs(public) and (spare or not role.shoots_on_death):
            if self._lead(public) <= _LAST_CHANCE:
                ends = day.holder_out, day.faker_out
            elif spare and role is COP:
                ends = day.believed, day.believed, day.holder_out, day.faker_out
        return expected(
            [
                ((ends.count(end), len(ends)), self._after(public, secret, end, role))
                for end in dict.fromkeys(ends)
            ]
        )

    def _orders(self, public: Public) -> Orders:
        believed = [role for role in self._roles if role in public.believed]
        exposed = [r for r in believed if not (r.survives_nights or (r is COP and self._guarded(public)))]
        kinds: list[Kind] = [*exposed, *present(public, "cleared", "town"), *believed]
        blocks = blocks_open(public, self._roles)
        block = next((kind for kind in blocks if kind != kinds[0] or kind == "town"), blocks[0])
        shoot = bool(holder(public, "shoots") and (public.caught or self._lead(public) != 2))
        return Orders(shoot, kinds[0], block)
