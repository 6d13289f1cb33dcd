"""The ruin in endless play of a walk with one step up and one step down.

The walk pays b and, with chance p, gets a back; a and b are coprime and the drift is upward. The chance ψ(x) that
it ever holds less than b obeys ψ(x) = q·ψ(x − b) + p·ψ(x − b + a), so it combines the powers zˣ of the b roots of
q + p·zᵃ = zᵇ inside the unit circle. Lagrange's weights make it 1 at x = 0, …, b − 1.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property

import numpy as np

from pycore.numerics.arrays import Complexes, Integers
from pycore.numerics.discrete import Discrete
from pycore.numerics.floats import uncertain
from pycore.numerics.walk.lundberg import lundberg_exponent
from pycore.numerics.work import Work, batches, remembered, stepwise

# The logarithm of a term's size, against the real root's, below which it cannot show in the sum.
_LOG_NEGLIGIBLE = -32
# Among more roots than this, only so many on each side of one are taken singly, and the rest by a series.
_FEW_ROOTS, _NEAR, _TERMS = 256, 32, 9


class TwoStepWalk:
    """`payout` is a/b. Root j is exp((`logs[j]` + 2πi·j) / b), and root 0 is the real one, the largest."""

    def __init__(self, win: Fraction, payout: Fraction) -> None:
        self.down = payout.denominator
        self.logs = _root_logs(win, payout)

    @property
    def rate(self) -> float:
        """Lundberg's exponent, per down step."""
        return float(-self.logs[0].real)

    @cached_property
    def _gaps(self) -> Complexes:
        """1 − z rather than z: with a thin edge the real root lies so close to 1 that z would lose its digits."""
        return -np.expm1((self.logs + 2j * np.pi * np.arange(self.down)) / self.down)

    @remembered
    def _far(self) -> Work[Complexes]:
        return _far_factors(self.logs, self._gaps)

    @stepwise
    def ruin(self, lowest: int) -> Work[Callable[[int], float]]:
        """ψ from `lowest` up, which is b or more. Roots whose powers are negligible by then are left out."""
        down, logs, gaps = self.down, self.logs, self._gaps
        log_sizes = (logs[: down // 2 + 1].real + self.rate) * (lowest / down)
        roots = np.flatnonzero(log_sizes > _LOG_NEGLIGIBLE).astype(np.int64)
        yield 0.0
        offsets = np.arange(1, down) if down <= _FEW_ROOTS else np.delete(np.arange(-_NEAR, _NEAR + 1), _NEAR)
        log_products = (yield from self._far())[roots] if down > _FEW_ROOTS else np.zeros(len(roots), complex)
        for batch in batches(len(roots), 4 * len(offsets) + 1):
            log_products[batch] += _near_factors(gaps, roots[batch], offsets)
            yield 0.5 + 0.5 * batch.stop / len(roots)
        weights = np.exp(-log_products)
        weights[(roots > 0) & (2 * roots < down)] *= 2  # each also stands for its conjugate

        def chance(start: int) -> float:
            powers = np.exp(logs[roots] * (start / down) + 2j * np.pi * (roots * (start % down) % down) / down)
            return uncertain(float(np.sum(weights * powers).real))

        return chance


def _root_logs(win: Fraction, payout: Fraction) -> Complexes:
    """Logarithms of w = zᵇ for each root.

    With d = a/b and y = 1 − q/w the equation becomes y·(1 − y)^(d − 1) = p·q^(d − 1)·exp(2πi·a·j/b). It has one
    solution with |y| < 1/d, where principal logarithms are safe, and Newton's method finds log y.
    """
    p, q, profit = float(win), float(1 - win), float(payout - 1)
    down = payout.denominator
    turns = np.arange(1, down // 2 + 1, dtype=np.int64) * (payout.numerator % down) % down / down
    goal = np.log(p) + profit * np.log(q) + 2j * np.pi * (turns - np.round(turns))
    log_y = goal.copy()
    for _ in range(200):
        y = np.exp(log_y)
        correction = (log_y + profit * np.log(1 - y) - goal) / (1 - profit * y / (1 - y))
        log_y -= correction
        if np.all(np.abs(correction) < 1e-9):  # the next one would be about its square
            break
    else:
        raise ArithmeticError(f"the roots for p = {win} and a/b = {payout} did not converge")
    rate = lundberg_exponent(Discrete.of([-1, profit], [q, p], mean=float(win * payout - 1)))
    logs = np.log(q) - np.log(1 - np.exp(log_y))
    # Root b − j is the conjugate of root j.
    return np.concatenate([[-rate], logs, logs[: (down - 1) // 2][::-1].conj()])


def _near_factors(gaps: Complexes, own: Integers, offsets: Integers) -> Complexes:
    """Σ log((zⱼ − zₖ) / (1 − zₖ)) over k = j + offset, for each j in `own`. Over all k it is minus that of a weight."""
    if not len(offsets):
        return np.zeros(len(own), np.complex128)
    factors = 1 - gaps[own, None] / gaps[(own[:, None] + offsets) % len(gaps)]
    # The whole product is moderate but a running one overflows, so short runs are joined through logarithms.
    runs = np.multiply.reduceat(factors, np.arange(0, len(offsets), 32), axis=1)
    sums: Complexes = np.log(runs).sum(axis=1)
    return sums


def _far_factors(logs: Complexes, gaps: Complexes) -> Work[Complexes]:
    """The same sum over the other k, for every j at once.

    With ω a b-th root of one, zⱼ − zₖ = zⱼ·(1 − ω^(k − j)·e^δ), where δ = (logsₖ − logsⱼ)/b is small beside the angle
    between the two. Each term of the Taylor series in δ is then a circular convolution.
    """
    down = len(logs)
    steps = np.arange(down)
    is_far = np.minimum(steps, down - steps) > _NEAR
    one_less = np.where(is_far, -np.expm1(-2j * np.pi * np.where(2 * steps > down, steps - down, steps) / down), 1)
    kernels, ratio, slope = [np.fft.fft(np.log(one_less))], (1 - one_less) / one_less, np.array([0.0, -1.0])
    for order in range(1, _TERMS):
        # Each derivative is a polynomial in the ratio r, whose own derivative is r·(1 + r).
        derivative = np.zeros(down, np.complex128)
        for coefficient in slope[::-1]:
            derivative = derivative * ratio + coefficient
        kernels.append(np.fft.fft(derivative) / float(down) ** order)
        slope = np.convolve(slope * np.arange(len(slope)), [1, 1])
        yield 0.25 * order / _TERMS
    centred = logs - logs.mean()
    powers = [np.ones(down, np.complex128)]
    for order in range(1, _TERMS):
        powers.append(powers[-1] * centred / order)
    spectra, count = [np.fft.fft(power) for power in powers], int(is_far.sum())
    sums = logs * (count / down) + 2j * np.pi * (steps.astype(np.int64) * count % down) / down
    sums -= np.fft.ifft(np.fft.fft(is_far) * np.fft.fft(np.log(gaps)))
    for order, power in enumerate(powers):
        yield 0.25 + 0.25 * order / _TERMS
        product = np.sum(
            [kernel * spectrum for kernel, spectrum in zip(kernels[order:], spectra, strict=False)], axis=0
        )
        sums += (-1) ** order * power * np.fft.ifft(product)
    return np.asarray(sums, np.complex128)
