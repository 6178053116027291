import pytest

from movies.imports.reading import limits
from movies.imports.reading.decoding import Decoder
from movies.imports.reading.history import Answers, UnreadableError
from movies.imports.reading.upload import read_upload
from tests.movies.imports.samples import LETTERBOXD, NOW, RATINGS, zipped


@pytest.mark.parametrize("text", ["Name,朗练肪答,très bien 🎬", "é", 'a,"charset=cp1252",è ✅ №'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_taken_for_windows_text(text, encoding):
    assert Decoder().decode(text.encode(encoding)) == text


def test_windows_text():
    assert Decoder().decode("Amélie – 8½".encode("cp1252")) == "Amélie – 8½"


REFUSED = {
    "larger than the limit": lambda: b"x" * (limits.USUAL.upload_bytes + 1),
    "limit of 2,000 files": lambda: zipped({f"{n}.csv": "" for n in range(limits.FILES + 1)}),
    "unpacks to more": lambda: zipped({f"{n}.csv": bytes(21_000_000) for n in range(5)}),
    "200,000 rows": lambda: (RATINGS + "x\n" * (limits.USUAL.rows + 1)).encode(),
    "nested deeper": lambda: b"[" * 21 + b"]" * 21,
    "deeper than the limit": lambda: zipped({"ratings.json": b"[" * 100_000}),
    "quotation marks": lambda: (RATINGS + 'a","\n' * 20_000).encode(),
    "HTML tags": lambda: b"imdbID,Review\n" + (b"tt1," + b"<b>" * 1_000 + b"\n") * 501,
    "damaged": lambda: zipped(LETTERBOXD)[:-40],
    "Save it as CSV": lambda: zipped({"[Content_Types].xml": ""}),
    "not a text file": lambda: RATINGS.encode("utf-16-le"),
    "newer FilmTrust": lambda: zipped({"filmtrust.json": '{"version": 99}'}),
    "empty": lambda: b"",
    "no rows": RATINGS.encode,
    "Title, Year and Rating": lambda: b"Jaws,1975\nHeat,1995\n",
    "2,000,000 lines": lambda: zipped({f"{n}.csv": "\n" * 1_900_000 for n in range(10)}),
    "own format": lambda: b"<html><body><table>\n<tr><td>Title</td><td>Year</td></tr>",
    "workbook is damaged": lambda: zipped({"xl/workbook.xml": "<"}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(UnreadableError, match=cause):
        read_upload("upload", REFUSED[cause](), Answers(), NOW)
