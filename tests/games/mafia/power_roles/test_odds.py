from fractions import Fraction

import pytest

from probcore import InputError
from probcore.errors import TooLargeError
from probcore.games import mafia
from probcore.games.mafia import RoleMoment, RoleRules, find_role_setups, solve_role_sizes, solve_roles
from probcore.games.mafia.power_roles import plans
from probcore.games.mafia.power_roles.roles import ROLES

COP = RoleRules(cop=True)


def test_a_named_setup_is_found_in_any_spelling():
    assert solve_roles("Original Newbie").ev == Fraction(26, 45)
    assert solve_roles("seer_9er", town=4, mafia=1) == solve_roles(COP.but(peek=True), town=4, mafia=1)


def test_the_three_player_ending_is_a_coin_toss_only_if_the_cop_claims_first():
    odds = solve_roles(COP, town=2, mafia=1)
    assert odds.actions == {"run up a player": Fraction(1, 3), "skip": 0, "call on the Cop": Fraction(1, 2)}
    assert odds.advice[0] == "Town should call on the Cop."


def test_a_lone_wolf_must_counter_a_cop_who_would_expose_it():
    odds = solve_roles(COP.but(peek=True), town=2, mafia=1)
    half = Fraction(1, 2)
    assert odds.mixes["call on the Cop"] == {
        "fake Cop": half,
        "counter Cop": half,
        "eliminate first Cop": half,
    }


def test_a_dead_cops_cleared_townies_are_innocent_children():
    odds = solve_roles(COP, town=6, mafia=2, at=RoleMoment(dead=["Seer"], cleared=2))
    assert odds.ev == mafia.ev(mafia.Rules(innocent_children=2), town=6, mafia=2)


def test_a_proven_mafia_member_goes_first():
    odds = solve_roles(COP, town=4, mafia=2, at=RoleMoment(dead="cop", caught=1))
    assert odds.ev == mafia.ev(mafia.Rules(start="night"), town=4, mafia=1)
    assert odds.advice == ("Town should eliminate a proven Mafia member.",)


def test_mafia_attacks_a_believed_cop_unless_it_is_protected():
    at = RoleMoment(phase="night", claimed="cop")
    assert solve_roles(COP, town=6, mafia=2, at=at).best_action == "attack the Cop"
    assert solve_roles("original-newbie", town=6, mafia=2, at=at).best_action == "attack an unproven Townie"


def test_histories_add_up_to_the_game_that_they_continue():
    def after(town, *history):
        return solve_roles(COP, town=town, mafia=2, at=RoleMoment(history=history))

    assert after(7, "nobody").ev == solve_roles(COP, town=7, mafia=2).actions["skip"]
    cop_dies = mafia.ev("vanilla", town=6, mafia=2)
    assert after(7, "nobody").ev == (cop_dies + 6 * after(6, "nobody", "town").ev) / 7
    assert after(6, "nobody", "town", "silence").ev < after(6, "nobody", "town").ev


@pytest.mark.parametrize(
    ("rules", "moment", "message"),
    [
        (COP, {"phase": "night"}, "depends on the order of events"),
        (COP, {"claimed": "doctor"}, "no Doctor"),
        (COP, {"claimed": "cop", "dead": "cop"}, "the Cop is dead"),
        (COP, {"claimed": "cop", "cleared": 5}, "not so many Townies"),
        (COP, {"claimed": "cop", "caught": 3}, "not so many Mafia"),
        (COP, {"claimed": "sheriff"}, "unknown role"),
        (COP, {"history": ["town", "nobody"]}, "'nobody' cannot follow by night"),
        (COP, {"history": ["town", "mafia"]}, "'mafia' cannot follow by night"),
        (COP, {"history": ["town"], "cleared": 1}, "nothing else"),
        (COP.but(vigilante=True), {"history": ["town"]}, "not modelled with a Vigilante"),
        (RoleRules(doctor=True), {"cleared": 1}, "no Cop to clear"),
        (RoleRules(roleblocker=True), {"claimed": "roleblocker"}, "nobody claims"),
    ],
)
def test_a_moment_that_is_impossible_or_unsettled_is_refused(rules, moment, message):
    with pytest.raises(InputError, match=message):
        solve_roles(rules, town=5, mafia=2, at=RoleMoment(**moment))


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: solve_roles(COP, town=7), "number of Mafia"),
        (lambda: solve_roles(COP, town=30, mafia=5), "at most 30 players"),
        (lambda: solve_roles("original-newbie", town=1, mafia=1), "two living roles"),
        (lambda: solve_roles("cop-9"), "did you mean 'cop-9er'"),
        (lambda: solve_roles(mafia.Rules(), town=7, mafia=2), "give a RoleRules"),
        (lambda: solve_roles(COP, town=7, mafia=2, at=mafia.Moment()), "RoleMoment"),
        (lambda: solve_roles(COP, town=7, mafia=2, play="perfect"), "unknown kind of play"),
        (lambda: solve_role_sizes(COP, [(7, 2, 1)]), "Town, Mafia"),
        (lambda: find_role_setups(4), "at least 5"),
        (lambda: find_role_setups(7, [COP]), "each title"),
    ],
)
def test_bad_questions_are_refused(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


def test_past_the_budget_best_play_is_refused_or_gives_way_to_plans(monkeypatch):
    monkeypatch.setattr("probcore.budget.MOST_STEPS", 200_000)
    with pytest.raises(TooLargeError, match="too large for best play"):
        solve_roles("cop-9er", play="best")
    odds = solve_roles("cop-9er")
    assert (odds.best_play, odds.assumptions[0], odds.advice) == (False, plans.LABEL, ())


def test_twenty_players_with_every_role_get_stated_plans():
    odds = solve_roles(RoleRules(**{role.name: True for role in ROLES}), town=17, mafia=3)
    assert not odds.best_play
    assert 0 < odds.ev < 1


def test_with_no_roles_the_plans_are_best_play():
    sizes = [(town, 2) for town in range(3, 14)]
    for (town, wolves), odds in solve_role_sizes(RoleRules(), sizes, play="plans").items():
        assert odds.ev == mafia.ev("vanilla", town=town, mafia=wolves)


def test_the_finder_keeps_best_play_ahead_of_plans():
    found = find_role_setups(15, {"Cop": COP, "Doctor": RoleRules(doctor=True)})
    assert [(setup.title, setup.best_play) for setup in found] == [("Doctor", True)] * 3 + [
        ("Cop", False)
    ] * 3
    assert found[0].ev == solve_roles(RoleRules(doctor=True), town=13, mafia=2).ev
