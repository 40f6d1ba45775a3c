"""Town's choices by day, each with the bluffs that it lays open."""

from typing import Literal, NamedTuple

from probcore.games.mafia.power_roles import day
from probcore.games.mafia.power_roles.claims import Bluff, Contest
from probcore.games.mafia.power_roles.ratios import ONE, Ratio, expected, plus
from probcore.games.mafia.power_roles.roles import COP
from probcore.games.mafia.power_roles.rules import may_skip
from probcore.games.mafia.power_roles.scenes import Scene, Weights
from probcore.games.mafia.power_roles.state import Event, Role


class Action(NamedTuple):
    """Town's choice by day. To "ask" is to call on the Cop only if it knows a living Mafia member."""

    verb: Literal["run up", "skip", "call", "ask"]
    role: Role | None = None


RUN_UP, SKIP, ASK = Action("run up"), Action("skip"), Action("ask", COP)


class _Claim:
    """The ways that a claim of one role can end. With `only_if_guilty`, the Cop may stay silent instead."""

    def __init__(self, scene: Scene, weights: Weights, role: Role, only_if_guilty: bool = False) -> None:
        self._scene, self._weights, self.role, self._only_if_guilty = scene, weights, role, only_if_guilty
        self.unopposed = self._after(day.believed)
        self._counter: Bluff | None = None

    def _after(self, event: Event, proven: bool = False) -> Ratio:
        if self._only_if_guilty:
            return self._scene.after(self._weights, (day.if_guilty, event))
        if self.role in self._scene.may_be_proven:
            return self._scene.after(self._weights, (day.if_proven, event, self.role, proven))
        return self._scene.after(self._weights, (event, self.role))

    def believed(self) -> Ratio:
        if self.role in self._scene.may_be_proven:
            return plus(self.unopposed, self._after(day.believed, proven=True))
        return self.unopposed

    def counter(self) -> Bluff:
        """Mafia never counters a proven player."""
        if not self._counter:
            first, second = self._after(day.holder_out), self._after(day.faker_out)
            self._counter = Bluff("counter", self.role, first, second, self.unopposed)
        return self._counter

    def fake(self, otherwise: Ratio, times: int = 1) -> Bluff:
        """The holder always counters, and Town never eliminates a proven one."""
        holder_out, faker_out = self.counter()[2:4]
        if self.role in self._scene.may_be_proven:
            exposed = self._after(day.faker_out, proven=True)
            holder_out, faker_out = plus(holder_out, exposed), plus(faker_out, exposed)
        return Bluff("fake", self.role, faker_out, holder_out, otherwise, times)


class Day:
    """Town's choices in a position with no proven Mafia.

    `honest` gives the value of each if Mafia makes no claim in reply. The plainest comes first.
    """

    def __init__(self, scene: Scene, weights: Weights) -> None:
        self._scene, public = scene, scene.public
        self._claims = [_Claim(scene, weights, role) for role in scene.play.roles if role in public.unclaimed]
        self._mafia_out = scene.after(weights, (day.eliminated, "mafia"))
        self._unproven = unproven = public.town + public.mafia
        run_up = [
            (ONE, scene.after(weights, (day.townie_run_up,))),
            ((public.mafia, unproven), self._mafia_out),
        ]
        self.honest = {
            RUN_UP: expected(run_up + [((1, unproven), claim.unopposed) for claim in self._claims])
        }
        if may_skip(scene.play.rules, public):
            self.honest[SKIP] = scene.after(weights, (day.skipped,))
        if scene.guilt_in_doubt:
            self._guilty = _Claim(scene, weights, COP, only_if_guilty=True)
            self.honest[ASK] = plus(self._guilty.unopposed, scene.after(weights, (day.silence,)))
        for claim in self._claims:
            self.honest[Action("call", claim.role)] = claim.believed()

    def contest(self, action: Action, to_beat: Ratio | None = None) -> Contest:
        scene, honest = self._scene, self.honest[action]
        budget = scene.play.budget
        claims = [
            c for c in self._claims if c.role not in scene.surely_proven and action.role in (None, c.role)
        ]
        if action is SKIP or scene.play.rules.no_bluffs or not claims:
            return Contest(honest, [], budget)
        if action is RUN_UP:
            fakes = [claim.fake(self._mafia_out, scene.public.mafia) for claim in claims]
            return Contest(
                honest, [fakes, *([claim.counter()] for claim in claims)], budget, self._unproven, to_beat
            )
        speaker = self._guilty if action is ASK else claims[0]
        return Contest(honest, [[claims[0].fake(honest), speaker.counter()]], budget, 1, to_beat)
