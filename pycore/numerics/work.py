"""Long computations as generators, so that a caller can show progress or walk away between steps."""

from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

P = TypeVar("P")
T = TypeVar("T")

# Yields the share done, at least every 50 ms or so in a browser, and returns its result.
Work = Generator[float, None, T]


def relayed(work: Work[T], as_progress: Callable[[float], P]) -> Generator[P, None, T]:
    """The same work, yielding what `as_progress` makes of each share done."""
    while True:
        try:
            done = next(work)
        except StopIteration as finished:
            result: T = finished.value
            return result
        yield as_progress(done)


def part_of(work: Work[T], start: float, end: float) -> Work[T]:
    """The same work, with its progress moving from `start` to `end`."""
    return relayed(work, lambda done: start + (end - start) * done)


def finish(work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as finished:
            result: T = finished.value
            return result


def in_turn(works: Sequence[Work[T]]) -> Work[list[T]]:
    """Several works of about the same size as one."""
    results: list[T] = []
    for index, work in enumerate(works):
        results.append((yield from part_of(work, index / len(works), (index + 1) / len(works))))
        yield (index + 1) / len(works)
    return results
