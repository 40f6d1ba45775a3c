from fractions import Fraction

import pytest

from probcore import InputError
from probcore.games.mafia import balance_points, closed_form, crossings, ev, variant
from probcore.games.mafia.balance import can_sweep_for_balance
from tests.games.mafia.mixes import MIXES

EVEN = Fraction(1, 2)


@pytest.mark.parametrize("name", [name for name, rules in MIXES.items() if can_sweep_for_balance(rules)])
def test_balance_points_match_an_exact_search(name, monkeypatch):
    monkeypatch.setattr("probcore.games.mafia.sweep._BLOCK_CELLS", 0)
    for point in balance_points(MIXES[name], most_mafia=3):
        towns = range(MIXES[name].least_town or 1, point.threshold + 12)
        chances = {town: ev(MIXES[name], town=town, mafia=point.mafia) for town in towns}
        assert point.threshold == max(town for town in towns if chances[town] <= EVEN)
        assert point.closest == min(towns, key=lambda town: abs(chances[town] - EVEN))
        assert float(point.threshold_ev) == pytest.approx(chances[point.threshold], abs=1e-12)
        assert float(point.closest_ev) == pytest.approx(chances[point.closest], abs=1e-12)


@pytest.mark.parametrize(("name", "counts"), [("vanilla", range(1, 46)), ("white-flag", range(2, 61))])
def test_the_closed_form_is_within_the_sweeps_error(name, counts):
    both = (method.crossings(variant(name), counts) for method in (closed_form, crossings))
    for summed, swept in zip(*both, strict=True):
        for (town, chance), (swept_town, swept_chance) in zip(summed, swept, strict=True):
            assert town == swept_town
            assert abs(chance.value - swept_chance.value) <= swept_chance.error


@pytest.mark.parametrize("name", ["vanilla", "white-flag"])
@pytest.mark.parametrize(("players", "mafia"), [(9, 3), (999, 31), (1001, 16), (1765, 42)])
def test_the_closed_form_is_within_its_own_error(name, players, mafia):
    chance = closed_form.chance_at(players, mafia, white_flag=name == "white-flag")
    assert abs(Fraction(chance) - ev(name, town=players - mafia, mafia=mafia)) < closed_form._ERROR / 10


def test_a_white_flag_game_just_above_even_is_past_the_threshold():
    point = balance_points("white-flag", most_mafia=629)[-1]
    assert (point.threshold, point.closest, point.certain) == (551_769, 551_770, True)
    assert 0 < point.closest_ev.value - point.closest_ev.error - 0.5 < 1e-10


def test_a_tie_at_exactly_even_is_found_and_owned_up_to():
    points = balance_points("nightless", most_mafia=400)
    assert all(point.threshold == point.closest == 3 * point.mafia for point in points)
    assert (points[4].threshold_ev, points[4].certain) == (EVEN, True)
    assert not points[-1].certain


def test_sizes_start_where_the_rules_allow():
    assert [point.mafia for point in balance_points("double-flag-vanilla", most_mafia=3)] == [2, 3]
    with pytest.raises(InputError, match="at least 2"):
        balance_points("white-flag", most_mafia=1)


@pytest.mark.parametrize(("rules", "most"), [("double-day", 20_000), (MIXES["vanilla"].but(skill=0), 500)])
def test_a_balance_out_of_reach_is_refused(rules, most):
    with pytest.raises(InputError, match="too large"):
        balance_points(rules, most_mafia=most)
