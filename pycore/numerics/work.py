"""Long computations as generators, so that a caller can show progress or walk away between steps."""

from collections.abc import Generator, Sequence
from typing import TypeVar

T = TypeVar("T")

# Yields the share done, at least every 50 ms or so in a browser, and returns its result.
Work = Generator[float, None, T]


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
        try:
            while True:
                yield (index + next(work)) / len(works)
        except StopIteration as finished:
            results.append(finished.value)
        yield (index + 1) / len(works)
    return results
