"""The declaration that a calculator's form, checks, link, help and default results all follow from."""

from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from pycore.fields import Field
from pycore.locales import Phrase, has_phrase
from pycore.numerics.work import Work, relayed
from pycore.report import Report

T = TypeVar("T")


class Calculator:
    """Subclass it as `class Kelly(Calculator, name="kelly")`, list the fields, and write `reports`."""

    declared: ClassVar[dict[str, type["Calculator"]]] = {}
    name: ClassVar[str]
    fields: ClassVar[dict[str, Field[Any]]]
    # A long job waits for a Start button instead of following the typing.
    on_demand: ClassVar[bool] = False
    # A related calculator, whose words serve where this one has none of its own.
    words_from: ClassVar[str] = "common"

    def __init_subclass__(cls, name: str) -> None:
        cls.name = name
        cls.fields = {key: value for key, value in vars(cls).items() if isinstance(value, Field)}
        Calculator.declared[name] = cls

    def __init__(self, inputs: Mapping[str, object], given: frozenset[str]) -> None:
        self.inputs = inputs
        # The fields that the caller filled in, as opposed to those left at their defaults.
        self.given = given

    def reports(self) -> Iterator[Report]:
        """Whole reports, exact figures first, about 50 ms apart. Contradictory inputs raise `InputError`."""
        raise NotImplementedError

    @classmethod
    def word(cls, key: str) -> Phrase:
        """The calculator's own wording of `key`, or else its relative's, or else the one that all calculators share."""
        keys = (f"{topic}.{key}" for topic in (cls.name, cls.words_from))
        return Phrase(next(filter(has_phrase, keys), f"common.{key}"))


def meanwhile(report: Report, work: Work[T], start: float = 0.0, end: float = 1.0) -> Generator[Report, None, T]:
    """Does `work`, yielding `report` with its progress moving from `start` to `end`, and returns the result.

    An empty `Report()` leaves the previous results on the page, dimmed.
    """
    return narrated(lambda _: report, work, start, end)


def narrated(
    describe: Callable[[float], Report], work: Work[T], start: float = 0.0, end: float = 1.0
) -> Generator[Report, None, T]:
    """As `meanwhile`, for a job so long that its report should say how far it has got."""
    return relayed(work, lambda done: replace(describe(done), progress=min(start + (end - start) * done, 0.999)))
