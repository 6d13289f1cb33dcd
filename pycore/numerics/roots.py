"""Where a monotone function crosses zero."""

from collections.abc import Callable

_TOLERANCE = 1e-14


def find_root(function: Callable[[float], float], low: float, high: float, *, tolerance: float = _TOLERANCE) -> float:
    """A root between two points of opposite sign, by Ridders' method, which at worst halves the bracket each turn."""
    at_low, at_high = function(low), function(high)
    if at_low == 0 or at_high == 0:
        return low if at_low == 0 else high
    if (at_low < 0) == (at_high < 0):
        raise ValueError(f"no sign change between {low} and {high}")
    while abs(high - low) > (margin := tolerance * max(abs(low), abs(high)) + 1e-300):
        middle = (low + high) / 2
        at_middle = function(middle)
        scale = max(abs(at_low), abs(at_middle), abs(at_high))
        spread = ((at_middle / scale) ** 2 - (at_low / scale) * (at_high / scale)) ** 0.5
        shift = (middle - low) * at_middle / scale / spread if spread > 0 else 0.0
        guess = middle + (shift if at_low > 0 else -shift)
        # Guesses close in from one side. Stepping just past the root brings in the other end too.
        guess = min(max(guess, min(low, high) + margin / 2), max(low, high) - margin / 2)
        for point, value in ((middle, at_middle), (guess, function(guess))):
            if value == 0:
                return point
            if min(low, high) < point < max(low, high):
                if (value < 0) == (at_low < 0):
                    low, at_low = point, value
                else:
                    high, at_high = point, value
    return (low + high) / 2


def find_root_above(
    function: Callable[[float], float], low: float, guess: float, *, tolerance: float = _TOLERANCE
) -> float:
    """A root above `low`, with `guess` doubled until it lies past the root."""
    negative_at_low = function(low) < 0
    while (function(guess) < 0) == negative_at_low:
        low, guess = guess, guess * 2
        if guess > 1e300:
            raise ValueError("no sign change above the lower bound")
    return find_root(function, low, guess, tolerance=tolerance)
