import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pycore.errors import UnreadableError
from pycore.fields import MoneyField, NumberField, OddsField, ShareField
from pycore.locales import LANGUAGES
from pycore.readers.values.numbers import read_number
from pycore.readers.values.odds import read_odds
from pycore.report.money import Money

languages = st.sampled_from(list(LANGUAGES))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2,5", 2.5),
        ("2.5", 2.5),
        (",5", 0.5),
        ("5.", 5),
        ("0,125", 0.125),
        ("1 000", 1000),
        ("1\u00a0000\u202f000,5", 1_000_000.5),
        ("1,000,000", 1e6),
        ("1.000.000", 1e6),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1'000", 1000),
        ("5%", 5),
        ("$10", 10),
        ("-$10", -10),
        ("$-10", -10),
        ("10 руб.", 10),
        ("−3", -3),
        ("+ 3", 3),
        ("100k", 100_000),
        ("1,1К", 1100),
        ("100 тыс.", 100_000),
        ("1,5 млн ₽", 1_500_000),
        ("1e5", 100_000),
        ("5 bb/100", 5),
        ("x2", 2),
    ],
)
def test_reads(text, value, lang):
    assert read_number(text, lang).value == value


@pytest.mark.parametrize("text", ["nan", "inf", "abc", "1 2", "1,2,3", "10 00", "--1", "1-2", "$5€", "٣", "0x10", "."])
def test_refuses(text):
    with pytest.raises(UnreadableError):
        read_number(text, "en")


@pytest.mark.parametrize(
    ("text", "lang", "value"), [("1,500", "en", 1500), ("1.500", "en", 1.5), ("1,952", "ru", 1.952)]
)
def test_three_digits_after_a_mark_follow_the_language(text, lang, value):
    assert read_number(text, lang).value == value


@pytest.mark.parametrize(("text", "advice"), [("100,000", "100000 или 100."), ("1.500", "1500 или 1,5.")])
def test_an_ambiguous_number_gets_both_readings(text, advice):
    with pytest.raises(UnreadableError) as caught:
        read_number(text, "ru")
    assert advice in caught.value.reason.text("ru")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("text", "odds"),
    [("1,952", "1.952"), ("1.950", "1.95"), ("-110", "21/11"), ("+1 200", "13"), ("10/11", "21/11"), ("Evens", "2")],
)
def test_reads_odds(text, odds, lang):
    assert read_odds(text, lang) == Fraction(odds)


@pytest.mark.parametrize("text", ["1/2", "50%", "0,5"])
def test_reads_a_share(text):
    assert ShareField(1, 0, 10).read(text, "ru") == 0.5


@settings(max_examples=1000)
@given(st.text("0123456789 .,-+−$%/kek₽тыс'") | st.text(), languages, st.sampled_from([read_number, read_odds]))
def test_any_text_is_a_finite_number_or_a_message(text, lang, reader):
    try:
        read = reader(text, lang)
    except UnreadableError as error:
        assert error.reason.text(lang)  # noqa: PT017
    else:
        assert isinstance(read, Fraction) or math.isfinite(read.value)


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.tuples(st.just(NumberField(0, -1e12, 1e12)), st.integers(-(10**9), 10**9).map(lambda n: n / 1000))
    | st.tuples(
        st.just(MoneyField()), st.builds(Money, st.floats(1e-6, 1e12), st.sampled_from(["", "$", "₽", "USDT", "R$"]))
    )
    | st.tuples(st.just(OddsField(2)), st.fractions(Fraction(1001, 1000), 1000, max_denominator=20_000)),
    languages,
)
def test_a_value_survives_a_link_in_either_language(case, lang):
    field, value = case
    assert field.read(field.from_link(field.link(value), lang), lang) == value
