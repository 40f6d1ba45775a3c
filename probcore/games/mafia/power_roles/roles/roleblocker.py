"""The Mafia Roleblocker."""

from probcore.games.mafia.power_roles.state import CERTAIN, Outcome, Public, Role, Secret

ROLEBLOCKER = Role(
    "roleblocker",
    "Roleblocker",
    "Blocking Wolf",
    "One of the Mafia stops a player's night action each night.",
    (
        "Each night the Roleblocker stops one player's check, protection or night shot, and Mafia still "
        "attacks. It picks a believed role with such a power or, while one is unclaimed, a random proven or "
        "unproven Townie, not the victim if it can help it. Which of these it chose becomes public.",
        "Mafia does not shield its Roleblocker, who is as likely as any member to make a fake claim.",
    ),
    team="Mafia",
    night="blocks",
)


def reveal(public: Public, secret: Secret) -> list[Outcome]:
    """A Mafia member has just died, and is as likely as any other to have been the Roleblocker."""
    others = public.mafia + public.caught
    if not public.blocker:
        return [Outcome(CERTAIN, public, secret)]
    dead = Outcome((1, others + 1), public._replace(blocker=False), secret)
    return [dead, Outcome((others, others + 1), public, secret)] if others else [dead]
