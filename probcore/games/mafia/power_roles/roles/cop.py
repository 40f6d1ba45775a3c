"""The Cop, and how its results are gained, lost and made public."""

from itertools import combinations
from math import comb

from probcore.games.mafia.power_roles.ratios import times
from probcore.games.mafia.power_roles.state import CERTAIN, Outcome, Public, Role, Secret

COP = Role(
    "cop",
    "Cop",
    "Seer",
    "One of Town learns a player's side each night.",
    (
        "Each night the Cop checks a random player whose side it does not know. Its results become public "
        "when its claim is believed or settled, and from then on at each dawn that it lives to see.",
    ),
    night="checks",
)
PEEK = "The Cop starts with a result on one random other member of Town."
MACHO = "The Cop cannot be protected, and the Doctor does not try once the Cop is believed."


def check(public: Public, secret: Secret) -> list[Outcome]:
    """An unclaimed Cop learns one more side."""
    town, mafia, cleared = secret
    new_town, new_mafia = public.town - 1 - town, public.mafia - mafia
    ways = (new_town, Secret(town + 1, mafia, cleared)), (new_mafia, Secret(town, mafia + 1, cleared))
    found = [Outcome((count, new_town + new_mafia), public, after) for count, after in ways if count]
    return found or [Outcome(CERTAIN, public, secret)]


def townie_leaves(public: Public, secret: Secret) -> list[Outcome]:
    """An unproven member of Town, not the Cop, dies or claims. The Cop's result on them may go too."""
    gone = Secret(secret.known_town - 1, secret.known_mafia, secret.cleared)
    return _maybe_known(
        public._replace(town=public.town - 1), secret, gone, secret.known_town, public.town - 1
    )


def mafia_leaves(public: Public, secret: Secret) -> list[Outcome]:
    """An unproven Mafia member dies or is proven."""
    gone = Secret(secret.known_town, secret.known_mafia - 1, secret.cleared)
    return _maybe_known(
        public._replace(mafia=public.mafia - 1), secret, gone, secret.known_mafia, public.mafia
    )


def _maybe_known(public: Public, kept: Secret, gone: Secret, known: int, among: int) -> list[Outcome]:
    if known in (0, among):
        return [Outcome(CERTAIN, public, gone if known else kept)]
    return [
        Outcome((known, among), public, gone),
        Outcome((among - known, among), public, kept),
    ]


def publish(public: Public, secret: Secret, town: int, mafia: int) -> list[Outcome]:
    """Results on so many random unproven players of each side become public. Some may hold roles."""
    hidden = public.unclaimed - secret.cleared
    after = public._replace(
        town=public.town - town,
        cleared=public.cleared + town,
        mafia=public.mafia - mafia,
        caught=public.caught + mafia,
    )
    return [
        Outcome((ways, comb(public.town, town)), after, Secret(0, 0, secret.cleared.union(roles)))
        for held in range(min(town, len(hidden)) + 1)
        if (ways := comb(public.town - len(hidden), town - held))
        for roles in combinations(hidden, held)
    ]


def announce(public: Public, secret: Secret, unproven_at_dusk: int) -> list[Outcome]:
    """A believed Cop's result at dawn. It is wasted on a player who died in the night."""
    died = unproven_at_dusk - public.town - public.mafia
    return [
        Outcome(times(after.chance, (count, unproven_at_dusk)), after.public, after.secret)
        for count, found in ((public.town, (1, 0)), (public.mafia, (0, 1)), (died, (0, 0)))
        if count
        for after in publish(public, secret, *found)
    ] or [Outcome(CERTAIN, public, secret)]
