"""The one limit on work. Each piece is priced before it is done, so a refusal is quick and repeatable.

A step is about one operation on small integers, or a tenth of a microsecond.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from probcore.errors import TooLargeError, require_int

MOST_STEPS = 60_000_000
_DICE_REFUSAL = "that is too much work to do exactly; use fewer or smaller dice"

_times = ContextVar("times", default=1)


class Budget:
    """The steps left for one question, and what to say when they run out."""

    def __init__(self, refusal: str = _DICE_REFUSAL, *, times: float = 1, field: str | None = None) -> None:
        self.left = MOST_STEPS * _times.get() * times
        self._refusal, self._field = refusal, field

    def spend(self, steps: float) -> None:
        """Pay for work that is about to be done, or refuse it."""
        if steps > self.left:
            raise TooLargeError(self._refusal, self._field)
        self.left -= steps


_shared: ContextVar[Budget | None] = ContextVar("shared", default=None)


def spend(steps: float) -> None:
    """Pay from the budget of `one_budget`. Outside one, each piece of work has a budget to itself."""
    if budget := _shared.get():
        budget.spend(steps)
    elif steps > MOST_STEPS:
        Budget().spend(steps)


@contextmanager
def one_budget() -> Iterator[None]:
    """Make all the work inside share the limit."""
    token = _shared.set(_shared.get() or Budget())
    try:
        yield
    finally:
        _shared.reset(token)


@contextmanager
def more_work(times: int) -> Iterator[None]:
    """Inside `with more_work(10):`, each question may take ten times the usual work before it is refused."""
    token = _times.set(require_int(times, "the multiple of the work", least=1, most=10**6, field="times"))
    try:
        yield
    finally:
        _times.reset(token)


def product_steps(bits: float, other_bits: float) -> float:
    """The price of multiplying integers of these lengths and adding the result to a total."""
    short, long = (bits, other_bits) if bits < other_bits else (other_bits, bits)
    karatsuba: float = short if short <= 2000 else 2000 * (short / 2000) ** 0.585
    return 1 + long / 1000 + long * karatsuba / 50_000


def reducing_steps(bits: float) -> float:
    """The price of bringing a fraction of this length to lowest terms."""
    return bits / 20 + bits * bits / 50_000
