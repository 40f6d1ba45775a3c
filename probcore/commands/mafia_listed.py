"""The headline of `probcore mafia` for each setup that the finders list, from the odds that they have."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from probcore.commands import mafia_roles
from probcore.commands.command import Command, Given
from probcore.commands.mafia_results import town_wins
from probcore.commands.mafia_role_options import PARTS
from probcore.games.mafia import VARIANTS, convention, find_multiball, find_setups, setup
from probcore.games.mafia.finder import PLAYERS
from probcore.games.mafia.power_roles.catalogue import ROLE_VARIANTS
from probcore.games.mafia.power_roles.finder import solved_setups

Headlines: TypeAlias = Iterator[tuple[Given, str]]


def headlines(command: Command) -> Headlines:
    """Whole answers would take a hundred times as long."""
    yield from _two_teams()
    yield from _three_teams(command)
    yield from _power_roles(command)


def _two_teams() -> Headlines:
    by_title = {variant.title: variant for variant in VARIANTS.values()}
    for found in (found for players in PLAYERS for found in find_setups(players)):
        variant = by_title[found.title]
        headline = town_wins(f"{variant.title}, {setup(*found.teams)}", found.ev, variant.rules)
        yield _question(variant.name, found.teams), headline
        if found.teams == variant.size:
            yield _question(variant.name, ()), headline


def _three_teams(command: Command) -> Headlines:
    immune = convention("vi", immune=True)
    for players in PLAYERS:
        questions: list[Given] = [
            *(_question("multiball", best.teams) for best in find_multiball(players)[:1]),
            _question("serial-killer", find_multiball(players, serial_killer=True)[0].teams[:2]),
            _question("serial-killer", find_multiball(players, immune, serial_killer=True)[0].teams[:2])
            | {"immune": []},
        ]
        yield from ((given, command.run(given).headline) for given in questions)


def _power_roles(command: Command) -> Headlines:
    for _, rules, teams, odds in solved_setups():
        roles: Given = {option.name: [] for option in PARTS if getattr(rules, option.attribute)}
        given = {**_question("vanilla", teams), **roles}
        yield given, mafia_roles.answer(command.read(given), odds).headline
    for variant in ROLE_VARIANTS:
        for given in (_question(variant.name, ()), _question(variant.name, variant.size)):
            yield given, command.run(given).headline


def _question(variant: str, teams: tuple[int, ...]) -> dict[str, Sequence[str]]:
    counts = {team: [str(count)] for team, count in zip(("town", "mafia", "rivals"), teams, strict=False)}
    return {"variant": [variant], **counts}
