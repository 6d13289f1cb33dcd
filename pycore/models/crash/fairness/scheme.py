"""What a game must declare for its rounds to be checked. A hash is its 32 raw bytes."""

import hmac
from binascii import hexlify
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256, sha512
from itertools import repeat

import numpy as np

from pycore.models.crash.fairness.formulas import Formula
from pycore.models.crash.game import CrashGame
from pycore.numerics.arrays import Floats

ChainStep = Callable[[bytes], bytes]
# The later bits, and rounding to nine digits, move a digest's first 32 bits by less than this.
_SLACK = 8


def hash_of_text(game_hash: bytes) -> bytes:
    return sha256(hexlify(game_hash)).digest()


def hash_of_bytes(game_hash: bytes) -> bytes:
    return sha256(game_hash).digest()


# These take many hashes at once, since in a browser a call costs as much as hashing does.
def keyed_by_hash(hashes: Iterable[bytes], salt: bytes) -> Iterable[bytes]:
    return map(hmac.digest, map(hexlify, hashes), repeat(salt), repeat("sha256"))


def keyed_by_salt(hashes: Iterable[bytes], salt: bytes) -> Iterable[bytes]:
    return map(hmac.digest, repeat(salt), hashes, repeat("sha256"))


def unsalted(hashes: Iterable[bytes], salt: bytes) -> Iterable[bytes]:
    return hashes


@dataclass(frozen=True)
class Rule:
    """A digest that is a multiple of `bust_one_in` ends the round at `bust_cents`; any other goes to the formula."""

    formula: Formula
    bust_one_in: int | None = None
    bust_cents: int = 100

    def remainder(self, digest: bytes) -> int | None:
        return int.from_bytes(digest) % self.bust_one_in if self.bust_one_in else None

    def cents(self, digest: bytes) -> int | None:
        if self.remainder(digest) == 0:
            return self.bust_cents
        cents = self.formula.cents(self.formula.leading_bits(digest))
        return None if cents is None else max(100, cents)

    def all_cents(self, digests: Sequence[bytes]) -> Floats:
        """The `cents` of each, with infinity for `None`. The first 32 bits settle nearly all."""
        words = np.frombuffer(b"".join(digests), ">u4").reshape(len(digests), 8)
        lead = words[:, 0].astype(np.float64)
        game, rarity = self.formula.game, 2**32 - lead if self.formula.rises else lead + 1
        low, high = (
            np.floor(game.shift + float(game.scale) * 2**32 / np.maximum(rarity + side, 1))
            for side in (_SLACK, -_SLACK)
        )
        is_settled = low == high
        if self.bust_one_in:
            places = [pow(2, 32 * place, self.bust_one_in) for place in reversed(range(8))]
            is_settled &= words.dot(np.array(places, np.float64)).astype(np.int64) % self.bust_one_in > 0
        found: Floats = np.maximum(low, 100)
        for place in np.flatnonzero(~is_settled).tolist():
            cents = self.cents(digests[place])
            found[place] = np.inf if cents is None else cents
        return found

    @property
    def game(self) -> CrashGame:
        return self.formula.game.busting(self.bust_one_in) if self.bust_one_in else self.formula.game


@dataclass(frozen=True)
class ChainScheme:
    """A game whose hashes were all made in advance and are played in reverse, so each leads to the one before."""

    previous: ChainStep
    mix: Callable[[Iterable[bytes], bytes], Iterable[bytes]]
    rule: Rule
    salt: bytes
    terminating_hash: bytes | None = None
    # The game number of the terminating hash, where rounds are numbered along the chain.
    number_at_end: int | None = None
    # The number and hash of the chain's last round that was settled by some other method.
    last_foreign_round: tuple[int, bytes] | None = None
    # Every setting that the game is known to have used, if there were several.
    known_salts: Sequence[bytes] = ()
    known_busts: Sequence[int] = ()

    def digest(self, game_hash: bytes) -> bytes:
        (digest,) = self.mix([game_hash], self.salt)
        return digest

    def cents(self, game_hash: bytes) -> int | None:
        return self.rule.cents(self.digest(game_hash))


@dataclass(frozen=True)
class SeedScheme:
    """A game with no chain: each round joins a new server seed to the seeds of its first players."""

    rule: Rule

    def digest(self, seeds: Sequence[bytes]) -> bytes:
        return sha512(b"".join(seeds)).digest()

    def commitment(self, server_seed: bytes) -> bytes:
        return hash_of_bytes(server_seed)
