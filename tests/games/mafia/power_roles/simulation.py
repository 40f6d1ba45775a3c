"""Games played out one player at a time, with a real Cop's notes and a real Roleblocker.

A strategy sees only the public state and what has happened in the open.
"""

from dataclasses import dataclass
from functools import cache

from probcore.budget import Budget
from probcore.games.mafia.power_roles import day
from probcore.games.mafia.power_roles.beliefs import updated
from probcore.games.mafia.power_roles.best_play import BestPlay
from probcore.games.mafia.power_roles.choices import ASK, RUN_UP, SKIP, Action
from probcore.games.mafia.power_roles.moment import position
from probcore.games.mafia.power_roles.night import Deaths, Orders, night
from probcore.games.mafia.power_roles.roles import BULLETPROOF, COP, DOCTOR, HUNTER, ROLEBLOCKER, VIGILANTE
from probcore.games.mafia.power_roles.rules import roles_of
from probcore.games.mafia.power_roles.state import Public, Role


@dataclass(eq=False)
class Player:
    mafia: bool
    role: Role | None = None
    proven: bool = False
    believed: bool = False

    @property
    def kind(self):
        return (
            self.role
            if self.believed
            else (("town", "cleared"), ("mafia", "caught"))[self.mafia][self.proven]
        )

    @property
    def group(self):
        return self.kind if self.mafia else self.role or self.kind


class Table:
    def __init__(self, rules, town, mafia, strategy, rng):
        self.rules, self.strategy, self.rng = rules, strategy, rng
        self.alive = [Player(seat >= town) for seat in range(town + mafia)]
        for player, role in zip(self.alive, roles_of(rules, "Town"), strict=False):
            player.role = role
        self.alive[-1].role = ROLEBLOCKER if rules.roleblocker else None
        self.notes = {rng.choice(self.alive[1:town])} if rules.peek else set()
        self.phase, self.no_death, self.last_shot = rules.start, False, False
        strategy.begin(town, mafia)

    def public(self):
        kinds = [player.kind for player in self.alive]
        holders = [player for player in self.alive if player.role and not player.mafia]
        return Public(
            self.phase,
            *map(kinds.count, ("town", "cleared", "mafia", "caught")),
            *(frozenset(p.role for p in holders if p.believed == believed) for believed in (False, True)),
            bool(self.holder(ROLEBLOCKER)),
            self.no_death,
            self.last_shot,
        )

    def holder(self, role):
        return next((player for player in self.alive if player.role is role), None)

    def pick(self, *kinds, but=None):
        players = [player for player in self.alive if player.kind in kinds and player is not but]
        return self.rng.choice(players) if players else None

    def suspect(self, but=None):
        return self.pick("caught") or self.pick("town", "mafia", but=but)

    def town_wins(self):
        while True:
            mafia = sum(player.mafia for player in self.alive)
            town = len(self.alive) - mafia
            if not town or mafia <= self.rules.white_flag:
                return town > 0
            if self.last_shot:
                self.shoot()
            elif mafia >= town + self.rules.strict_majority:
                return False
            elif self.phase == "night":
                self.night()
            else:
                self.day()

    def tell(self, *event, seen=None):
        self.strategy.sees(self.public(), seen, *event)

    def kill(self, player):
        self.alive.remove(player)
        self.last_shot |= player.role is HUNTER

    def shoot(self):
        fires, target = self.strategy.last_shot(self.public()), self.suspect()
        self.last_shot = False
        if fires and target:
            self.kill(target)
        self.tell(*[day.last_shot] * fires)

    def end_day(self, victim, *event):
        self.phase, self.no_death = "night", False
        if victim:
            self.kill(victim)
        self.tell(*event)

    def believe(self, holder):
        holder.proven = holder.believed = True
        for player in self.notes if holder.role is COP else ():
            player.proven = True

    def settle(self, first, second, chance_of_first):
        holder, faker = (second, first) if first.mafia else (first, second)
        victim = faker if holder.proven else first if self.rng.random() < chance_of_first else second
        self.believe(holder)
        faker.proven = True
        self.end_day(victim, day.faker_out if victim is faker else day.holder_out, holder.role)

    def claim(self, holder, countered, chance_of_first):
        if countered and not holder.proven:
            self.settle(holder, self.pick("mafia"), chance_of_first)
        else:
            self.believe(holder)
            self.tell(day.believed, holder.role)

    def day(self):
        if caught := self.pick("caught"):
            return self.end_day(caught, day.eliminated, "caught")
        action, bluffs, first = self.strategy.day(self.public())
        luck = self.rng.random()
        if action == SKIP:
            return self.end_day(None)
        if role := action.role:
            holder, luck = self.holder(role), luck - bluffs.get(("fake", role), 0)
            if luck < 0:
                return self.settle(self.pick("mafia"), holder, first.get(role, 0.5))
            if action == ASK and not any(player.mafia and player in self.alive for player in self.notes):
                return self.strategy.silence()
            return self.claim(holder, luck < bluffs.get(("counter", role), 0), first.get(role, 0.5))
        player = self.pick("town", "mafia")
        if player.mafia:
            for role in roles_of(self.rules):
                if (luck := luck - bluffs.get(("fake", role), 0)) < 0:
                    return self.settle(player, self.holder(role), first.get(role, 0.5))
            return self.end_day(player, day.eliminated, "mafia")
        if role := player.role:
            return self.claim(player, luck < bluffs.get(("counter", role), 0), first.get(role, 0.5))
        return self.end_day(player, day.townie_run_up)

    def night(self):
        orders = self.strategy.night(self.public())
        victim = self.pick(orders.attack)
        idle = self.pick(orders.block, but=victim) or self.pick(orders.block)
        cop, doctor, vigilante = (
            p if (p := self.holder(r)) is not idle else None for r in (COP, DOCTOR, VIGILANTE)
        )
        mark = self.suspect(but=vigilante) if vigilante and orders.shoot else None
        saved = None
        if doctor:
            saved = None if self.rules.macho_cop else self.pick(COP)
            saved = saved or self.pick(
                "town", "cleared", "mafia", *set(roles_of(self.rules)) - {COP}, but=doctor
            )
            saved = None if self.rules.macho_cop and saved is self.holder(COP) else saved
        victim, mark = (None if p in (saved, self.holder(BULLETPROOF)) else p for p in (victim, mark))
        deaths = Deaths(victim and victim.group, mark and mark.group, bool(mark) and mark is victim)
        unknown = [p for p in self.alive if not (p.proven or p is cop or p in self.notes)]
        if cop and unknown:
            self.notes.add(self.rng.choice(unknown))
        for player in {victim, mark} - {None}:
            self.kill(player)
        if cop in self.alive and cop.believed:
            self.believe(cop)
        self.phase, self.no_death = "day", not (victim or mark)
        self.tell(night, orders, frozenset([COP] * self.rules.macho_cop), seen=deaths)


class Computed:
    """The solver's strategies. `deviation` may change each day's action, bluffs and choice of claimant."""

    def __init__(self, rules):
        self.rules, self.play = rules, BestPlay(rules, Budget(times=10))
        self.deviation = lambda public, action, bluffs, first: (action, bluffs, first)
        self.forced_action = lambda public: None
        self._day, self._night, self._updated = map(cache, (self._day, self._night, updated))

    def begin(self, town, mafia):
        self.public, self.belief = position(self.rules, town, mafia, None)

    def sees(self, public, seen, *event):
        if event:
            self.belief = self._updated(self.public, self.belief, *event)[public, seen]
        self.public = public

    def silence(self):
        self.sees(self.public, None, day.silence)

    def day(self, public):
        return self.deviation(public, *self._day(public, self.belief, self.forced_action(public)))

    def _day(self, public, belief, forced):
        chances, mixes = self.play.by_day(public, belief)
        action = forced if forced in chances else max(chances, key=chances.get)
        return action, *({key: float(rate) for key, rate in mix.items()} for mix in mixes[action])

    def night(self, public):
        return self._night(public, self.belief)

    def _night(self, public, belief):
        def value(orders):
            return self.play.after(public, belief, night, orders, self.play.unprotected)

        return max((min(replies, key=value) for replies in self.play.orders(public)), key=value)

    def last_shot(self, public):
        shot, held = (
            self.play.after(public, self.belief, event) for event in (day.last_shot, day.holds_fire)
        )
        return bool(public.caught) or shot >= held


class Stated:
    """The stated plans, written again from their sentences."""

    def __init__(self, rules):
        self.rules, self.roles = rules, roles_of(rules, "Town")

    def begin(self, *_):
        self.asked = False

    sees = begin

    def silence(self):
        self.asked = True

    def lead(self, public):
        return public.teams[0] - public.teams[1] + self.rules.strict_majority

    def day(self, public):
        lead, hidden = self.lead(public), [role for role in self.roles if role in public.unclaimed]
        follow = {COP, DOCTOR} <= public.roles and not (public.blocker or self.rules.macho_cop)
        early = [role for role in hidden if len(roles_of(self.rules)) >= 4 and role not in (COP, DOCTOR)]
        even = lead == 2 or (lead % 2 == 0 and VIGILANTE not in public.roles)
        waits = (follow and lead > 1) or (COP in hidden and lead >= 5)
        if early or (follow and COP in hidden):
            action = Action("call", (early or hidden)[0])
        elif COP in hidden and not self.asked:
            action = ASK
        elif (even or waits) and not (public.no_death or self.rules.must_eliminate):
            action = SKIP
        else:
            action = Action("call", hidden[0]) if hidden and lead <= 2 else RUN_UP
        bluffs, spare = {}, public.mafia > 1 + self.rules.white_flag
        for role in hidden if not (public.cleared or self.rules.no_bluffs) else ():
            before = 0.5 * (spare and action.role is COP)
            bluffs["counter", role] = (spare or role is not HUNTER) if lead <= 2 else before
            bluffs["fake", role] = action == RUN_UP and role is hidden[0]
        return action, bluffs, dict.fromkeys(hidden, 1 if action == RUN_UP else 0.5)

    def night(self, public):
        believed = [role for role in self.roles if role in public.believed]
        safe = {BULLETPROOF, COP if DOCTOR in public.roles and not self.rules.macho_cop else None}
        others = [kind for kind in ("cleared", "town") if getattr(public, kind)]
        attack = ([role for role in believed if role not in safe] + others + believed)[0]
        blocks = [role for role in believed if role.night and role is not attack]
        if any(role.night for role in public.unclaimed):
            blocks += others[::-1]
        block = [*blocks, attack][0] if public.blocker else None
        return Orders(bool(public.caught) or self.lead(public) != 2, attack, block)

    def last_shot(self, public):
        lead = self.lead(public) - (public.phase == "night")
        return bool(public.caught) or lead <= 0 or lead % 2 == 0
