"""Moving round the classic US Monopoly board, and the rents on it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import Literal, NamedTuple, TypeAlias

from probcore.dice.distribution import Distribution, die, joint
from probcore.process.long_run import long_run

# "pay" leaves at once, and "stay" as late as it can. "pay, counting on" lets a run of doubles outlast jail.
JailPlan: TypeAlias = Literal["pay", "stay", "pay, counting on"]

SQUARES = (
    *("Go", "Mediterranean", "Chest 1", "Baltic", "Income Tax"),
    *("Reading", "Oriental", "Chance 1", "Vermont", "Connecticut"),
    *("Jail", "St. Charles", "Electric", "States", "Virginia"),
    *("Pennsylvania Railroad", "St. James", "Chest 2", "Tennessee", "New York"),
    *("Free Parking", "Kentucky", "Chance 2", "Indiana", "Illinois"),
    *("B&O", "Atlantic", "Ventnor", "Water Works", "Marvin Gardens"),
    *("Go to Jail", "Pacific", "North Carolina", "Chest 3", "Pennsylvania"),
    *("Short Line", "Chance 3", "Park Place", "Luxury Tax", "Boardwalk"),
)
GO, JAIL, GO_TO_JAIL = 0, 10, 30
LOCKED_UP = -1  # on the Jail square, but not just visiting
CHESTS, CHANCES = (2, 17, 33), (7, 22, 36)
RAILROADS, UTILITIES = (5, 15, 25, 35), (12, 28)
HOTEL = 5
_THROWS = joint(die(6), die(6)).map(lambda dice: (sum(dice), dice[0] == dice[1]))


@dataclass(frozen=True)
class Street:
    """`rents` run from the bare street, through one to four houses, to a hotel."""

    square: int
    price: int
    rents: tuple[int, ...]

    def cost(self, houses: int) -> int:
        """The deed and its buildings, which cost 50 more on each side of the board."""
        return self.price + houses * 50 * (1 + self.square // 10)

    def rent(self, houses: int) -> int:
        """For the owner of the whole set, which doubles a bare street's rent."""
        return self.rents[houses] * (1 if houses else 2)


SETS = {
    "Brown": (Street(1, 60, (2, 10, 30, 90, 160, 250)), Street(3, 60, (4, 20, 60, 180, 320, 450))),
    "Light blue": (
        Street(6, 100, (6, 30, 90, 270, 400, 550)),
        Street(8, 100, (6, 30, 90, 270, 400, 550)),
        Street(9, 120, (8, 40, 100, 300, 450, 600)),
    ),
    "Pink": (
        Street(11, 140, (10, 50, 150, 450, 625, 750)),
        Street(13, 140, (10, 50, 150, 450, 625, 750)),
        Street(14, 160, (12, 60, 180, 500, 700, 900)),
    ),
    "Orange": (
        Street(16, 180, (14, 70, 200, 550, 750, 950)),
        Street(18, 180, (14, 70, 200, 550, 750, 950)),
        Street(19, 200, (16, 80, 220, 600, 800, 1000)),
    ),
    "Red": (
        Street(21, 220, (18, 90, 250, 700, 875, 1050)),
        Street(23, 220, (18, 90, 250, 700, 875, 1050)),
        Street(24, 240, (20, 100, 300, 750, 925, 1100)),
    ),
    "Yellow": (
        Street(26, 260, (22, 110, 330, 800, 975, 1150)),
        Street(27, 260, (22, 110, 330, 800, 975, 1150)),
        Street(29, 280, (24, 120, 360, 850, 1025, 1200)),
    ),
    "Green": (
        Street(31, 300, (26, 130, 390, 900, 1100, 1275)),
        Street(32, 300, (26, 130, 390, 900, 1100, 1275)),
        Street(34, 320, (28, 150, 450, 1000, 1200, 1400)),
    ),
    "Dark blue": (
        Street(37, 350, (35, 175, 500, 1100, 1300, 1500)),
        Street(39, 400, (50, 200, 600, 1400, 1700, 2000)),
    ),
}


class Token(NamedTuple):
    """Where a roll leaves a player, with the doubles so far this turn and the failed tries in jail."""

    square: int
    doubles: int = 0
    tries: int = 0


@cache
def arrive(square: int) -> Distribution:
    """Where a token that reaches this square comes to rest. Each deck has 16 cards."""
    if square in CHESTS:
        return die([GO, LOCKED_UP, *[square] * 14])
    if square in CHANCES:
        railroad, utility = (min(kind, key=lambda to: (to - square) % 40) for kind in (RAILROADS, UTILITIES))
        named = map(SQUARES.index, ("Go", "Reading", "St. Charles", "Illinois", "Boardwalk"))
        cards = die([*named, LOCKED_UP, railroad, railroad, utility, square - 3, *[square] * 6])
        return cards.map({square - 3: arrive(square - 3)})
    return die([LOCKED_UP if square == GO_TO_JAIL else square])


def step(plan: JailPlan, token: Token) -> Distribution:
    waiting = token.square == LOCKED_UP and plan == "stay"
    start = JAIL if token.square == LOCKED_UP else token.square

    def move(throw: tuple[int, bool]) -> Token | Distribution:
        total, double = throw
        if waiting and not double and token.tries < 2:
            return Token(LOCKED_UP, tries=token.tries + 1)
        doubles = token.doubles + 1 if double and not waiting else 0
        if doubles == 3:
            return Token(LOCKED_UP)
        kept = doubles if plan == "pay, counting on" else 0
        return arrive((start + total) % 40).map(lambda to: Token(to, kept if to == LOCKED_UP else doubles))

    return _THROWS.map(move)


@cache
def tokens(plan: JailPlan) -> Distribution:
    return long_run(Token(GO), partial(step, plan))


@cache
def per_roll(plan: JailPlan) -> Distribution:
    """The square on which a roll ends, in the long run. Prisoners and visitors both count as in Jail."""
    return tokens(plan).map(lambda token: JAIL if token.square == LOCKED_UP else token.square)


@cache
def rolls_per_turn(plan: JailPlan) -> Fraction:
    return 1 / tokens(plan).chance(lambda token: token.doubles == 0)
