"""A field that holds a crash game's multiplier."""

from pycore.errors import UnreadableError
from pycore.fields.numbers import Bounded, link_number


class MultiplierField(Bounded[int]):
    """Typed and bounded as `2.5` or `2.5x`, and parsed into whole cents."""

    units = frozenset({"", "×"})

    def parse(self, raw: object, lang: str) -> int:
        cents = self.within_bounds(self.reading(raw, lang).value) * 100
        if abs(cents - round(cents)) > 1e-4:
            raise UnreadableError("crash.whole_cents")
        return round(cents)

    def link(self, value: int) -> str:
        return link_number(value / 100)
