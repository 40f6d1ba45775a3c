"""`probcore mafia`: each team's chance to win a setup."""

from importlib.util import find_spec
from types import SimpleNamespace

from probcore.commands import mafia_listed, mafia_roles, mafia_three_teams
from probcore.commands.command import Answer, Command, TooLargeForBrowserError
from probcore.commands.mafia_options import OPTIONS, chosen_moment, chosen_rules, chosen_size
from probcore.commands.mafia_results import Row, choice_rows, has_scripted_claims, results, town_wins
from probcore.errors import TooLargeError
from probcore.games.mafia import Moment, Solution, even_skill, setup, solve
from probcore.games.mafia.catalogue import ThreeTeamVariant
from probcore.games.mafia.solution import Chance
from probcore.report.builders import distribution_figure
from probcore.report.figure import Figure
from probcore.report.table import Cell

# Misses and length need every position kept, so past this many they would slow the answer down.
_LARGEST_DETAILED = 2_000
BROWSER_PLAYERS = 1_200  # with no numpy, only the exact solver is left


def answer(asked: SimpleNamespace) -> Answer:
    if mafia_roles.is_asked(asked):
        return mafia_roles.answer(asked)
    if isinstance(asked.variant, ThreeTeamVariant):
        return mafia_three_teams.answer(asked)
    rules, changes = chosen_rules(asked)
    at = chosen_moment(asked, rules)
    town, mafia = chosen_size(asked, at)
    game = solve(rules, town=town, mafia=mafia, at=at)
    # First, as it is the likeliest to be refused.
    skill = even_skill(rules, town=town, mafia=mafia, at=at) if asked.even_skill else None
    when = f", from {at.phase.capitalize()} {at.day}" if at else ""
    title = f"{asked.variant.title}{changes}, {setup(town, mafia)}{when}"
    rows: list[Row] = [("Town wins", _ev(game)), ("Mafia wins", game.mafia_ev)]
    rows += choice_rows(game.chooser, game.best_action, game.actions)
    notes = list(game.assumptions)
    if at and at.day > 1 and asked.day is None:
        notes.append("No day was given, so it is the earliest possible. The odds are the same on any other.")
    if has_scripted_claims(rules) and not game.winner and not at:
        claiming = solve(rules.but(claim="day-one"), town=town, mafia=mafia)
        rows.append(("Town wins if Masons claim on Day 1", claiming.ev))
    small = town * mafia * (1 + rules.masons) <= _LARGEST_DETAILED
    details = _details(game) if small and not game.winner else []
    rows += details
    if not details and not game.winner:
        notes.append("Misses and game length are left out for a game this large.")
    if asked.even_skill:
        rows.append(("Skill for an even game", "none" if skill is None else Cell(skill, "number")))
        notes.append("Skill is how many times as likely each Mafia member is to be picked as each Townie.")
    over = f"{title}: the game is already over, and {game.winner} has won."
    headline = over if game.winner else town_wins(title, game.ev, rules)
    if at:
        headline += f" {_living(mafia, at)}"
    return Answer(headline, results(title, rows, notes), (lambda: _chart(game, title)) if details else None)


def _ev(game: Solution) -> Chance:
    try:
        return game.ev
    except TooLargeError:
        if find_spec("numpy"):
            raise
    raise TooLargeForBrowserError(
        f"This game is too large for a browser, which solves Vanilla up to about {BROWSER_PLAYERS:,} "
        "players, and fewer with more rules. The command line gives a close estimate for far larger games."
    )


def _living(mafia: int, at: Moment) -> str:
    """Someone who gave the counts that the game began with should see that they were not taken so."""
    out = max(at.mafia_out, at.flags_out)
    besides = f": {mafia:,} Mafia besides the {out:,} voted out" if out else ""
    return f"The counts are of the living{besides}."


def _details(game: Solution) -> list[Row]:
    try:
        length: list[Row] = [("Mean days to play", Cell(game.days.mean(), "number", 2))]
    except TooLargeError:
        return []
    if game.misses is None:
        return length
    return [("Misses in a row Town can afford", Cell(game.misses, "number")), *length]


def _chart(game: Solution, title: str) -> Figure:
    bars = distribution_figure(game.days, "Days")
    return Figure(f"{title}: days to play", bars.x, bars.y, bars.series, game.assumptions)


COMMAND = Command(
    OPTIONS, answer, {"variant": ["vanilla"], "town": ["10"], "mafia": ["2"]}, mafia_listed.headlines
)
