import random
from fractions import Fraction

import pytest

from probcore import Game
from probcore.games import pig
from tests.process.pig import pig as pig_step

GOAL = 42  # in a much shorter game it is never right to hold


@pytest.fixture(scope="module")
def best():
    return pig.best_play(GOAL)


def test_chances_and_holds_match_the_general_solver(best):
    game = Game(pig_step(GOAL), exact=False)
    assert any(mine + total < GOAL for (mine, _), total in best.hold_at.items())
    for (mine, theirs), chance in best.wins.items():
        found = game.value((True, mine, theirs, 0))
        assert abs(chance.value - found.value) <= chance.error + found.error < 1e-6
        for total in pig.scores(GOAL - mine):
            rolls = total < best.hold_at[mine, theirs] or total in best.rolls_on.get((mine, theirs), ())
            assert rolls == (game.best((True, mine, theirs, total)) == "roll")


def test_the_exact_chance_is_within_the_stated_error():
    game = Game(pig_step(12), exact=True)
    for (mine, theirs), chance in pig.best_play(12).wins.items():
        assert abs(Fraction(chance.value) - game.value((True, mine, theirs, 0))) <= chance.error < 1e-9


def test_a_turn_can_roll_on_past_its_hold():
    assert pig.turn(2, rolls_on=(6,)).outcomes == (0, 2, 3, 4, 5, 8, 9, 10, 11, 12)


def test_a_rule_of_thumb_matches_played_games(best):
    dice, games = random.Random(20), 10_000

    def rule_wins(by_rule):
        mine = theirs = 0
        while True:
            total, hold_at = 0, 8 if by_rule else best.hold_at[mine, theirs]
            rolls_on = () if by_rule else best.rolls_on.get((mine, theirs), ())
            while total < min(hold_at, GOAL - mine) or total in rolls_on:
                if (face := dice.randint(1, 6)) == 1:
                    total = 0
                    break
                total += face
            if mine + total >= GOAL:
                return by_rule
            by_rule, mine, theirs = not by_rule, theirs, mine + total

    for starts, chance in zip((True, False), pig.against_best(lambda *_: 8, best, GOAL), strict=True):
        assert sum(rule_wins(starts) for _ in range(games)) / games == pytest.approx(float(chance), abs=0.02)
