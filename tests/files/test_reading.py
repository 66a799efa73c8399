"""Files as people save them, and broken files."""

import copy
import pickle
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from workbench.files import disk
from workbench.files.library import bundled_names, from_data, read

FIXTURES = Path(__file__).parent / "format_1"
CARD = (FIXTURES / "card.toml").read_text().replace('"Joe Hitter"', '"José O’Peña"')
FUZZ = settings(max_examples=150, deadline=None, derandomize=True, database=None)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_encoding_and_line_ending(encoding, ending):
    assert read(CARD.replace("\n", ending).encode(encoding), "card") == read(CARD.encode(), "card")


def test_letter_case_and_stray_spaces():
    card = read(CARD.encode(), "card")
    typed = CARD.replace(f'"{card.bats}"', f'" {card.bats.lower()} "').replace('"fourth_street"', '"Fourth_Street "')
    assert read(typed.replace("José ", " Jose\u0301  ").replace("\n", " \t\n \xa0").encode(), "card") == card


@pytest.mark.parametrize(
    ("raw", "problem"),
    [
        (b"", "format: is missing"),
        (b"\x89PNG\x81\x8d", "not a text file"),
        (b'format = 2\nsystem = "new"', "Upgrade"),
        (b'format = 1\nsystem = "forth_street"', "Did you mean 'fourth_street'"),
        ("format = 1\nname = “Joe”".encode(), "line 2.*straight quotes"),
        (b"format = 0x" + b"f" * 9000 + b'\nsystem = "x"', "format"),
        (b"#" * (disk.MOST_BYTES + 1), "over 4 MB"),
        (b" " * 3_000_000, "is missing"),
        (b"a = " + b"[" * 100_000, "nested"),
        (b"a" + b".a" * 100_000 + b" = 1", "nested"),
        (b"a = {a" + b".a" * 100_000 + b" = 1}", "nested"),
        (b'{"a":' * 100_000, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_by_name(raw, problem):
    with pytest.raises(wb.InputError, match=f"^mine.toml: .*{problem}"):
        read(raw, "mine.toml")


def test_every_fault_is_listed_at_once():
    with pytest.raises(wb.InputError) as error:
        read(CARD.replace("bats =", "bat =").replace("format = 1", "format = 1\ninvented = 3").encode(), "mine.toml")
    assert {fault.key for fault in error.value.faults} >= {"bat", "invented"}


@FUZZ
@given(
    st.integers(0, len(CARD)),
    st.integers(0, 30),
    st.binary(max_size=8) | st.text("[]{}=.,\"'\n#-019ex").map(str.encode),
)
def test_damaged_text_raises_nothing_but_input_errors(at, length, patch):
    raw = CARD.encode()
    try:
        card = read(raw[:at] + patch + raw[at + length :], "card")
    except wb.InputError as error:
        assert str(error).startswith("card: ")
    else:
        assert read(card.to_toml().encode(), "card") == card


def paths(value, path=()):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value[:2]):
        yield (*path, key)
        if isinstance(each, dict | list):
            yield from paths(each, (*path, key))


VALUES = st.recursive(
    st.integers(-3, 101) | st.integers() | st.floats() | st.booleans() | st.text(max_size=5) | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@pytest.mark.parametrize("name", [name for name in bundled_names() if not name.endswith("home")])
def test_any_value_anywhere_raises_nothing_but_input_errors(name):
    clean = wb.load(name).to_dict()

    @settings(FUZZ, max_examples=25)
    @given(st.sampled_from(list(paths(clean))), st.none() | VALUES)
    def check(path, value):
        holder = data = copy.deepcopy(clean)
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = value
        if value is None:
            del holder[path[-1]]
        with suppress(wb.InputError):
            document = from_data(data, name)
            assert pickle.loads(pickle.dumps(document)) == document

    check()


@pytest.mark.parametrize("name", ["fourth_street/joe_hitter", "dugout_steps/trout"])
def test_a_batter_has_a_part_for_each_hand_or_one_for_both(name):
    data = tomllib.loads(wb.load(name).to_toml())
    batting = data["batting"]
    batting["vs_both"] = batting.pop("vs_left")
    with pytest.raises(wb.InputError, match=r"batting\.vs_right: cannot stand beside vs_both"):
        from_data(data, "card")
    del batting["vs_both"]
    with pytest.raises(wb.InputError, match=r"batting\.vs_left: is missing"):
        from_data(data, "card")
