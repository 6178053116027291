import pytest

from movies.imports.reading.history import QuestionError
from tests.movies.imports.reading.test_upload import read, scores


def sheet(titles, encoding):
    rows = "".join(f"{title};1970;8\n" for title in titles)
    return f"Title;Year;Rating (out of 10)\n{rows}".encode(encoding)


@pytest.mark.parametrize(
    ("titles", "encoding"),
    [
        (["Сталкер", "Зеркало"], "cp1251"),
        (["Брат"], "cp1251"),
        (["Popiół i diament", "Nóż w wodzie"], "cp1250"),
        (["Ostře sledované vlaky", "Hoří, má panenko"], "cp1250"),
        (["Κυνόδοντας"], "cp1253"),
        (["Kış Uykusu", "Eşkıya"], "cp1254"),
        (["七人の侍", "東京物語"], "cp932"),
    ],
)
def test_another_code_page_is_asked_about_with_its_titles_shown(titles, encoding):
    with pytest.raises(QuestionError, match="which encoding") as asked:
        read(sheet(titles, encoding))
    assert titles[0] in asked.value.examples[encoding]
    assert [film[0] for film in scores(read(sheet(titles, encoding), encoding=encoding))] == titles


@pytest.mark.parametrize(
    "title",
    [
        *("Amélie", "8½", "WALL·E", "À bout de souffle", "La Règle du jeu", "Cléo de 5 à 7"),
        *("Das weiße Band", "El sueño", "La vita è bella", "Smultronstället", "Ocean’s Eleven"),
    ],
)
def test_western_text_comes_in_unasked_and_can_still_be_corrected(title):
    history = read(sheet([title], "cp1252"))
    assert scores(history)[0][0] == history.readings["cp1252"] == title


def test_unicode_offers_no_other_reading():
    assert not read(sheet(["Nóż w wodzie"], "utf-8")).readings


def test_an_encoding_that_does_not_fit_is_asked_about_again():
    with pytest.raises(QuestionError, match="not in the encoding utf-8"):
        read(sheet(["Сталкер"], "cp1251"), encoding="utf-8")
