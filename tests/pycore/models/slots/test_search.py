from random import Random

import pytest

from pycore.models.slots.catalogue import catalogue
from pycore.models.slots.search import find_slot


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("бук оф дед", "Book of Dead"),
        ("ищщл ща вуфв", "Book of Dead"),
        (",er ja ltl", "Book of Dead"),
        ("dead book", "Book of Dead"),
        ("bok of daed", "Book of Dead"),
        ("Гейтс оф Олимпус", "Gates of Olympus"),
        ("1000 gates of olimpus", "Gates of Olympus 1000"),
        ("свит бонанза", "Sweet Bonanza"),
        ("шугар раш", "Sugar Rush"),
        ("дог хаус мегавейс", "The Dog House Megaways"),
        ("мани трейн 3", "Money Train 3"),
        ("стар берст", "Starburst"),
        ("Dead or Alive II", "Dead or Alive 2"),
    ],
)
def test_a_name_as_players_type_it(typed, name):
    found = find_slot(typed)
    assert (found.slot.name, found.is_exact) == (name, False)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Book of Ra Deluxe", "Book of Ra"),
        ("Book of Death", "Book of Dead"),
        ("Gates of Olympus 100", "Gates of Olympus 1000"),
        ("Le Viking", "Le King"),
        ("Money Rush", "Honey Rush"),
        ("Dead or Alive", "Dead or Alive 2"),
        ("вантед", "Wanted Dead or a Wild"),
        ("фрут пати", "Fruit Party"),
        ("sweetbonanaza", "Sweet Bonanza"),
    ],
)
def test_what_may_be_another_slot_is_only_offered(typed, first):
    found = find_slot(typed)
    assert (found.slot, found.similar[0].name) == (None, first)


@pytest.mark.parametrize("typed", ["1000", "!!!", "the", "обезьянки", "x" * 100])
def test_what_resembles_nothing_brings_nothing(typed):
    assert find_slot(typed) == (None, False, ())


@pytest.mark.slow
def test_a_typo_never_leads_to_another_slot():
    random = Random(1)
    for slot in catalogue():
        at = random.choice([at for at, letter in enumerate(slot.name) if letter.isalpha()])
        found = find_slot(slot.name[:at] + random.choice(["", "e", "k"]) + slot.name[at + 1 :])
        assert found.slot is slot or (found.slot is None and slot in found.similar)
