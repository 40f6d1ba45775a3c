"""Exact numbers as bare (top, bottom) pairs, since a `Fraction` would spend most of a solver's time."""

from collections.abc import Iterable
from math import gcd
from typing import TypeAlias

Ratio: TypeAlias = tuple[int, int]  # not always in lowest terms

ZERO: Ratio = (0, 1)
ONE: Ratio = (1, 1)


def reduced(ratio: Ratio) -> Ratio:
    top, bottom = ratio
    common = gcd(top, bottom)
    return top // common, bottom // common


def exceeds(first: Ratio, second: Ratio) -> bool:
    return first[0] * second[1] > second[0] * first[1]


def plus(first: Ratio, second: Ratio) -> Ratio:
    return first[0] * second[1] + second[0] * first[1], first[1] * second[1]


def times(first: Ratio, second: Ratio) -> Ratio:
    return first[0] * second[0], first[1] * second[1]


def expected(terms: Iterable[tuple[Ratio, Ratio]]) -> Ratio:
    """The sum of each chance times its value."""
    top, bottom = 0, 1
    for (ways, among), (wins, games) in terms:
        if wins:
            games *= among
            top, bottom = top * games + ways * wins * bottom, bottom * games
    return top, bottom
