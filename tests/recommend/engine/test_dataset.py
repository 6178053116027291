from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommend.engine import dataset
from recommend.engine.dataset import DatasetError, read_dataset, write_dataset
from recommend.engine.synthetic import make_dataset
from tests.recommend.engine.networks import quick


def read(folder, **files):
    for name, content in ({"ratings": "", "trust": ""} | files).items():
        data = content if isinstance(content, bytes) else content.encode()
        (folder / f"{name}.txt").write_bytes(data)
    return read_dataset(folder)


def rows(columns):
    return list(zip(*(column.tolist() for column in columns), strict=True))


def test_rows_are_sorted_and_a_repeated_pair_takes_its_last_value(tmp_path):
    data = read(tmp_path, ratings="2 5 1\n1 9 4\n2 5 0.5\n1 3 2", trust="1 2 3\n1 2 10\n")
    assert rows(data.ratings) == [(1, 3, 4), (1, 9, 8), (2, 5, 1)]
    assert rows(data.edges) == [(1, 2, 10)]


def test_ids_come_from_every_file_and_may_be_zero_or_huge(tmp_path):
    huge = 10**18 - 1
    data = read(tmp_path, ratings=f"0 {huge} 1", trust=f"7 {huge} 1", reviews="9 0 Très  bien #1\n")
    assert data.members.tolist() == [0, 7, 9, huge]
    assert data.films.tolist() == [0, huge]
    assert data.reviews == [(9, 0, "Très  bien #1")]


@pytest.mark.parametrize(
    "text",
    ["\ufeff1 2 3\r\n4 5 1\r\n", "1\t2\t3.0\r4  5  1", "\n \n 1 2 3 \n\t\n04 5 1\n\n"],
)
def test_files_as_people_save_them(tmp_path, text):
    data = read(tmp_path, ratings=text, trust=text, reviews=text)
    assert rows(data.ratings) == [(1, 2, 6), (4, 5, 2)]
    assert rows(data.edges) == [(1, 2, 3), (4, 5, 1)]
    assert [review[:2] for review in data.reviews] == [(1, 2), (4, 5)]


@pytest.mark.parametrize(
    ("name", "line", "reason"),
    [
        *[("ratings", f"1 2 {stars}", "stars must be") for stars in (0, 4.5, 3.3, "nan", "inf")],
        *[("ratings", line, "expected 'member film stars'") for line in ("1 2", "1 2 3 4")],
        *[("ratings", line, "no commas") for line in ("1,2,3", "1 2 3,5", "user item rating")],
        *[
            ("ratings", f"{member} 2 3", "whole number|an id")
            for member in (-1, 1.5, 10**18, 2**64)
        ],
        ("ratings", "1 2 3\0", "control characters"),
        pytest.param("ratings", "1 2 3" + " " * 200_000, "under 100,000 characters", id="long"),
        *[("trust", f"1 2 {trust}", "trust must be") for trust in (0, 11, 257, 2.5, -1)],
        ("trust", "5 5 5", "their own friend"),
        ("reviews", "1 2", "some words"),
        pytest.param("reviews", "1 2 " + "a" * 20_001, "over 20,000 characters", id="wordy"),
        ("reviews", "1 2 a\0b", "control characters"),
    ],
)
def test_the_first_bad_line_is_named(tmp_path, monkeypatch, name, line, reason):
    monkeypatch.setattr(dataset, "LINES_AT_ONCE", 4)
    with pytest.raises(DatasetError, match=rf"{name}\.txt, line 7: .*({reason})"):
        read(tmp_path, **{name: "1 2 3\n\n" * 3 + f"{line}\nalso bad\n"})


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
def test_another_encoding_is_named(tmp_path, encoding):
    with pytest.raises(DatasetError, match="line 1: expected UTF-8"):
        read(tmp_path, reviews="1 2 Amélie".encode(encoding))


def test_what_is_missing_is_named(tmp_path):
    with pytest.raises(DatasetError, match="not a folder"):
        read_dataset(tmp_path / "nowhere")
    (tmp_path / "ratings.txt").touch()
    with pytest.raises(DatasetError, match=r"has no trust\.txt"):
        read_dataset(tmp_path)
    (tmp_path / "trust.txt").mkdir()
    with pytest.raises(DatasetError, match="cannot be read"):
        read_dataset(tmp_path)


@quick
@given(
    name=st.sampled_from(["ratings", "trust", "reviews"]),
    content=st.binary() | st.text("0123 .-e#\n\r\t\x1c\x85\xa0\u2028"),
)
def test_any_bytes_are_read_or_refused(tmp_path_factory, name, content):
    with suppress(DatasetError):
        data = read(tmp_path_factory.mktemp("bytes"), **{name: content})
        assert np.isin(data.ratings.half_stars, range(1, 9)).all()


def test_what_is_written_is_read_back(tmp_path):
    made = make_dataset(50)
    write_dataset(made, tmp_path / "new")
    np.testing.assert_equal(read_dataset(tmp_path / "new"), made)


def test_the_crawl(public_data):
    data = read_dataset(public_data / "filmtrust")
    assert (len(data.ratings.members), len(data.edges.members)) == (35_494, 1853)
