"""Best play in one position, in words."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from probcore.games.mafia.power_roles.beliefs import Belief
from probcore.games.mafia.power_roles.best_play import BestPlay
from probcore.games.mafia.power_roles.choices import ASK, RUN_UP, SKIP, Action
from probcore.games.mafia.power_roles.claims import Mixes
from probcore.games.mafia.power_roles.night import Orders, night
from probcore.games.mafia.power_roles.state import Kind, Public, Role

_KINDS = {
    "town": "an unproven Townie",
    "cleared": "a proven Townie",
    "mafia": "one of its own",
    "caught": "its proven member",
}


class Play(NamedTuple):
    chooser: Literal["Town", "Mafia"]
    actions: dict[str, Fraction]
    best_action: str
    mixes: dict[str, dict[str, Fraction]]
    advice: tuple[str, ...]


def play_now(play: BestPlay, public: Public, belief: Belief) -> Play:
    if public.phase == "night":
        return _by_night(play, public, belief)
    if public.caught:
        forced = "eliminate a proven Mafia member"
        return Play("Town", {forced: play.value(public, belief)}, forced, {}, (f"Town should {forced}.",))
    chances, mixes = play.by_day(public, belief)
    values = {_action(action): chance for action, chance in chances.items()}
    best = max(chances, key=chances.__getitem__)
    advice = [_should("Town", values, _action(best))]
    if best != SKIP and public.unclaimed and not play.rules.no_bluffs:
        advice += _bluffing(best, mixes[best])
    named = {_action(action): _named(mix) for action, mix in mixes.items() if mix.bluffs}
    return Play("Town", values, _action(best), named, tuple(advice))


def _by_night(play: BestPlay, public: Public, belief: Belief) -> Play:
    replies = {
        "have the Vigilante " + ("shoot" if each[0].shoot else "hold fire"): {
            _orders(orders): play.after(public, belief, night, orders, play.unprotected) for orders in each
        }
        for each in play.orders(public)
    }
    values = {order: min(each.values()) for order, each in replies.items()}
    order = max(values, key=values.__getitem__)
    reply = min(replies[order], key=replies[order].__getitem__)
    mafia_should = _should("Mafia", replies[order], reply)
    if len(replies) == 1:
        return Play("Mafia", replies[order], reply, {}, (mafia_should,))
    return Play("Town", values, order, {}, (_should("Town", values, order), mafia_should))


def _should(team: str, values: Mapping[str, Fraction], best: str) -> str:
    equals = [action for action, value in values.items() if value == values[best] and action != best]
    return f"{team} should {best}." + (f" It does as well to {' or '.join(equals)}." if equals else "")


def _action(action: Action) -> str:
    if not action.role:
        return "skip" if action == SKIP else "run up a player"
    return f"call on the {action.role.title}" + (" if it knows a Mafia member" if action == ASK else "")


def _kind(kind: Kind) -> str:
    return f"the {kind.title}" if isinstance(kind, Role) else _KINDS[kind]


def _orders(orders: Orders) -> str:
    attack = f"attack {_kind(orders.attack)}" if orders.attack else "hold its kill"
    return attack + (f" and block {_kind(orders.block)}" if orders.block else "")


def _named(mixes: Mixes) -> dict[str, Fraction]:
    bluffs = {f"{how} {role.title}": rate for (how, role), rate in mixes.bluffs.items()}
    return bluffs | {f"eliminate first {role.title}": rate for role, rate in mixes.first.items()}


def _bluffing(action: Action, mixes: Mixes) -> Iterator[str]:
    if not mixes.first:
        yield f"No bluff pays for Mafia {'in a run-up' if action == RUN_UP else 'on this call'}."
    for role, first in mixes.first.items():
        fake, counter = (mixes.bluffs.get((how, role), Fraction(0)) for how in ("fake", "counter"))
        name = role.title
        if not (fake or counter):
            yield f"Mafia should neither fake nor counter a claim of {name}."
        elif action == RUN_UP:
            yield f"A Mafia member who is run up should {_often(f'claim {name}', fake)}."
            yield f"When the {name} is run up, Mafia should {_often('counter', counter)}."
        else:
            first_in = _often("get in first with a fake claim", fake)
            yield f"Mafia should {first_in}, and {_often('counter', counter)}."
        yield f"Of two who claim {name}, Town should {_often('eliminate the first', first)}."


def _often(verb: str, rate: Fraction) -> str:
    if rate in (0, 1):
        return f"{'always' if rate else 'never'} {verb}"
    share = rate if rate.denominator <= 20 else f"about {min(max(round(rate * 100), 1), 99)}%"
    return f"{verb} {'half' if 2 * rate == 1 else share} of the time"
