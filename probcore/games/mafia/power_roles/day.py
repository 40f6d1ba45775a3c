"""What can happen by day, given the whole truth. Best play and stated plans both read these events."""

from probcore.games.mafia.power_roles.roles import COP, cop, roleblocker
from probcore.games.mafia.power_roles.state import (
    CERTAIN,
    Event,
    Group,
    Outcome,
    Public,
    Role,
    Secret,
    members,
    suspects,
    then,
)


def dies(public: Public, secret: Secret, group: Group) -> list[Outcome]:
    if group == "town":
        return cop.townie_leaves(public, secret)
    if group == "cleared":
        return [Outcome(CERTAIN, public._replace(cleared=public.cleared - 1), secret)]
    if group == "mafia":
        return then(cop.mafia_leaves(public, secret), roleblocker.reveal)
    if group == "caught":
        return roleblocker.reveal(public._replace(caught=public.caught - 1), secret)
    if group.shoots_on_death:
        public = public._replace(last_shot=True)
    if group in public.believed:
        return [Outcome(CERTAIN, public._replace(believed=public.believed - {group}), secret)]
    return _steps_forward(public, secret, group)


def _steps_forward(public: Public, secret: Secret, role: Role) -> list[Outcome]:
    """The holder leaves the players who have claimed nothing. A Cop takes its results along."""
    public = public._replace(unclaimed=public.unclaimed - {role})
    if role is COP:
        return [Outcome(CERTAIN, public._replace(town=public.town - 1), Secret())]
    if role in secret.cleared:
        return dies(public, secret._replace(cleared=secret.cleared - {role}), "cleared")
    return cop.townie_leaves(public, secret)


def believed(public: Public, secret: Secret, role: Role) -> list[Outcome]:
    """The holder's claim stands."""
    claimed = _steps_forward(public._replace(believed=public.believed | {role}), secret, role)
    return then(claimed, cop.publish, secret.known_town, secret.known_mafia) if role is COP else claimed


def dusk(public: Public) -> Public:
    return public._replace(phase="night", no_death=False)


def eliminated(public: Public, secret: Secret, group: Group) -> list[Outcome]:
    return dies(dusk(public), secret, group)


def townie_run_up(public: Public, secret: Secret) -> list[Outcome]:
    """The chances add up to that of running up a plain Townie."""
    plain = public.town - len(public.unclaimed) + len(secret.cleared)
    picked = Outcome((plain, public.town + public.mafia), public, secret)
    return then([picked], eliminated, "town") if plain else []


def faker_out(public: Public, secret: Secret, role: Role) -> list[Outcome]:
    """Of two claimants, Town eliminates the Mafia member."""
    return then(eliminated(public, secret, "mafia"), believed, role)


def holder_out(public: Public, secret: Secret, role: Role) -> list[Outcome]:
    """Of two claimants, Town eliminates the true one, which proves the other Mafia."""
    caught = cop.mafia_leaves(public._replace(caught=public.caught + 1), secret)
    return then(then(caught, believed, role), eliminated, role)


def last_shot(public: Public, secret: Secret) -> list[Outcome]:
    public = public._replace(last_shot=False)
    targets = members(public, secret.cleared, *suspects(public))
    return [
        outcome
        for group, count in targets.items()
        for outcome in then([Outcome((count, sum(targets.values())), public, secret)], dies, group)
    ] or [Outcome(CERTAIN, public, secret)]


def skipped(public: Public, secret: Secret) -> list[Outcome]:
    return [Outcome(CERTAIN, dusk(public), secret)]


def holds_fire(public: Public, secret: Secret) -> list[Outcome]:
    return [Outcome(CERTAIN, public._replace(last_shot=False), secret)]


def silence(public: Public, secret: Secret) -> list[Outcome]:
    """The Cop is called on if it knows a Mafia member, and knows none."""
    return [] if secret.known_mafia else [Outcome(CERTAIN, public, secret)]


def if_guilty(public: Public, secret: Secret, event: Event) -> list[Outcome]:
    """The Cop's claim ends in this way, if it knows a Mafia member."""
    return event(public, secret, COP) if secret.known_mafia else []


def if_proven(public: Public, secret: Secret, event: Event, role: Role, proven: bool) -> list[Outcome]:
    """A claim ends in this way, if its holder is or is not among the proven."""
    return event(public, secret, role) if (role in secret.cleared) == proven else []
