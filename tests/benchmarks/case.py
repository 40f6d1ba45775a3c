"""One race between probcore and its peers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

# Does the imports and any other untimed set-up, and returns the work to time.
Contender = Callable[[], Callable[[], object]]


@dataclass(frozen=True)
class Case:
    """Each contender runs in a fresh process, so every cache is cold.

    `comparable` turns an answer into a value that must be equal for all, outside the timing; `same` compares
    two of those. `target` is how many times faster than the fastest peer probcore should be.
    """

    name: str
    ours: Contender
    peers: Mapping[str, Contender]
    target: float
    comparable: Callable[[object], object] = lambda answer: answer
    same: Callable[[object, object], bool] = lambda ours, theirs: ours == theirs
