"""Small files in each format, written for these tests."""

import io
import zipfile

FILMS = "Date,Name,Year,Letterboxd URI\n"
RATINGS = "Date,Name,Year,Letterboxd URI,Rating\n"
DIARY = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date\n"
REVIEWS = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date\n"
IMDB = "Const,Your Rating,Date Rated,Title,Title Type,Year,Release Date,Directors\n"

LETTERBOXD = {
    "ratings.csv": RATINGS + "2021-05-01,Jaws,1975,https://boxd.it/a,4.5\n",
    "diary.csv": DIARY
    + '2020-01-03,Jaws,1975,https://boxd.it/e1,3,,"sea, club night",2020-01-02\n'
    + "2021-02-03,Jaws,1975,https://boxd.it/e2,4,Yes,,2021-02-01\n",
    "reviews.csv": REVIEWS
    + '2021-02-03,Jaws,1975,https://boxd.it/e2,4,Yes,"Teeth.\n\n<i>Big</i> ones.",,2021-02-01\n'
    + "2022-03-04,Amélie,2001,https://boxd.it/e3,,,Sweet.,,\n",
    "watched.csv": FILMS
    + "2020-01-03,Jaws,1975,https://boxd.it/a\n2022-03-04,Amélie,2001,https://boxd.it/b\n",
    "watchlist.csv": FILMS
    + "2022-06-01,Jaws,1975,https://boxd.it/a\n2022-06-01,Solaris,1972,https://boxd.it/c\n",
    "likes/films.csv": FILMS + "2021-05-01,Jaws,1975,https://boxd.it/a\n",
    "lists/water.csv": "Letterboxd list export v7\nDate,Name,Tags,URL,Description\n"
    "2022-01-01,Water,,https://boxd.it/l,<b>Wet</b> films\n\nPosition,Name,Year,URL,Description\n"
    "1,Solaris,1972,https://boxd.it/c,An ocean\n2,Jaws,1975,https://boxd.it/a,\n",
    "deleted/diary.csv": DIARY + "2020-01-03,Alien,1979,https://boxd.it/e9,3,,,2020-01-02\n",
    "profile.csv": "Date Joined,Username,Given Name\n2019-01-01,someone,Some\n",
}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
