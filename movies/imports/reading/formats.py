"""Every table that we read, as data: how to know it, its columns, and what a row gives."""

from dataclasses import dataclass, field, replace

from movies.imports.reading.history import Kind

EXPORT_VERSION = 2
EXPORT_MANIFEST = "filmtrust.json"
ONLY_ME_FOLDER = "only-me"  # among the export's files for Letterboxd, which have no such column


@dataclass(frozen=True, eq=False)
class Format:
    source: str
    # Column names are in lower case. "a|b" means either, and a before b.
    signature: tuple[str, ...] = ()
    columns: dict[str, str] = field(default_factory=dict)
    # Given by each row that has the score, the date or the text for it.
    gives: tuple[Kind, ...] = ()
    # Given by every row.
    always: Kind | None = None
    # The file's name or the member may say that its films are the watchlist, seen, and so on.
    named: bool = False
    # Given by a row that gives nothing else.
    otherwise: Kind | None = None
    # The scales that the source uses, smallest first. With none, the member is asked.
    scales: tuple[int, ...] = ()
    # Written by people and by many tools, so its column names, scale and quoting vary.
    loose: bool = False
    html: bool = False
    # The signature is the whole header.
    has_no_other_columns: bool = False
    # Other tools write it too, out of five, so low scores alone are asked about.
    doubts_low_scores: bool = False
    # The source has private entries and does not say which they are.
    private: bool = False
    # Kinds that are left to another table, if the upload has that table.
    defers: dict[Kind, "Format"] = field(default_factory=dict)
    # A second table further down the same file.
    followed_by: "Format | None" = None

    @property
    def is_ours(self) -> bool:
        return self.source == "FilmTrust"


OPINIONS = (Kind.RATING, Kind.VIEWING, Kind.REVIEW)

LETTERBOXD_FILMS = Format(
    "Letterboxd",
    ("name", "letterboxd uri", "year", "date"),
    {"title": "name", "year": "year", "uri": "letterboxd uri", "when": "date"},
    named=True,
)
LETTERBOXD_RATINGS = Format(
    "Letterboxd",
    ("name", "letterboxd uri", "rating"),
    LETTERBOXD_FILMS.columns | {"score": "rating"},
    gives=(Kind.RATING,),
    scales=(5,),
)
LETTERBOXD_DIARY = Format(
    "Letterboxd",
    ("name", "letterboxd uri", "watched date"),
    {"title": "name", "year": "year", "link": "letterboxd uri", "when": "date", "score": "rating"}
    | {"watched": "watched date", "rewatch": "rewatch", "tags": "tags"},
    gives=(Kind.RATING,),
    always=Kind.VIEWING,
    scales=(5,),
    defers={Kind.RATING: LETTERBOXD_RATINGS},
)
LETTERBOXD_REVIEWS = Format(
    "Letterboxd",
    ("name", "letterboxd uri", "review"),
    LETTERBOXD_DIARY.columns | {"text": "review"},
    gives=OPINIONS,
    scales=(5,),
    html=True,
    defers={Kind.RATING: LETTERBOXD_RATINGS, Kind.VIEWING: LETTERBOXD_DIARY},
)
LETTERBOXD_LIST_ITEMS = Format(
    "Letterboxd",
    ("position", "name", "year", "url"),
    {"position": "position", "title": "name", "year": "year", "uri": "url", "text": "description"},
    always=Kind.LIST_ITEM,
    html=True,
)
LETTERBOXD_LIST = Format(
    "Letterboxd",
    ("date", "name", "tags", "url", "description"),
    {"when": "date", "name": "name", "text": "description"},
    always=Kind.LIST,
    html=True,
    private=True,
    followed_by=LETTERBOXD_LIST_ITEMS,
)

IMDB_RATINGS = Format(
    "IMDb",
    ("const", "your rating"),
    {"imdb": "const", "title": "title", "original_title": "original title", "year": "year"}
    | {"type": "title type", "runtime": "runtime (mins)", "genres": "genres"}
    | {"directors": "directors", "score": "your rating|you rated", "rated": "date rated"}
    | {"when": "created", "released": "release date|release date (month/day/year)"},
    gives=(Kind.RATING,),
    scales=(10,),
)
IMDB_LIST = replace(IMDB_RATINGS, signature=("const", "created"), always=Kind.WATCHLIST, named=True)
# Until 2017 the ratings and the watchlist had one header.
IMDB_OLD = replace(IMDB_LIST, signature=("const", "you rated"))

MOVIELENS = Format(
    "MovieLens",
    ("movie id", "imdb id", "average rating", "title"),
    {"imdb": "imdb id", "tmdb": "tmdb id", "score": "rating", "title": "title"},
    gives=(Kind.RATING,),
    named=True,
    scales=(5,),
)
CRITICKER = Format(
    "Criticker",
    ("score", "film name", "mini review"),
    {"score": "score", "title": "film name", "year": "year", "when": "date rated"}
    | {"text": "mini review", "url": "url", "imdb": "imdb id"},
    gives=(Kind.RATING, Kind.REVIEW),
    scales=(10, 100),
    html=True,
)
TMDB = Format(
    "TMDB",
    ("tmdb id", "type", "name", "release date"),
    {"tmdb": "tmdb id", "imdb": "imdb id", "type": "type", "title": "name"}
    | {"released": "release date", "score": "your rating", "when": "date rated"},
    gives=(Kind.RATING,),
    named=True,
    scales=(10,),
)
TRAKT_RATINGS = Format(
    "Trakt",
    ("trakt id|trakt rating", "type", "title", "rated at"),
    {"title": "title", "year": "year", "type": "type", "imdb": "imdb id", "tmdb": "tmdb id"}
    | {"released": "released", "runtime": "runtime", "genres": "genres"}
    | {"score": "rating", "rated": "rated at"},
    gives=(Kind.RATING,),
    scales=(10,),
)
TRAKT_HISTORY = replace(
    TRAKT_RATINGS,
    signature=(*TRAKT_RATINGS.signature[:-1], "watched at|last watched at"),
    columns=TRAKT_RATINGS.columns | {"watched": "watched at|last watched at"},
    always=Kind.VIEWING,
)
TRAKT_LIST = replace(
    TRAKT_RATINGS,
    signature=(*TRAKT_RATINGS.signature[:-1], "listed at"),
    columns=TRAKT_RATINGS.columns | {"when": "listed at", "position": "rank", "text": "notes"},
    named=True,
)
SIMKL = Format(
    "Simkl",
    ("simkl id", "title", "watchlist"),
    {"title": "title", "year": "year", "type": "type", "status": "watchlist", "score": "rating"}
    | {"watched": "watcheddate|lastwatcheddate", "imdb": "imdb", "tmdb": "tmdb"},
    gives=(Kind.RATING, Kind.VIEWING),
    scales=(10,),
    doubts_low_scores=True,
)
SPREADSHEET = Format(
    "A spreadsheet",
    # The words of a loose format's names may come in any order, with or without spaces.
    columns={
        "title": "title|film title|movie title|english title|film|movie|film name|movie name"
        "|film movie|films|movies|name|titel|filmtitel|titre|título|titulo|película|titolo",
        "original_title": "original title|originaltitel|titre original|título original",
        "year": "year|release year|year released|film year|movie year|yr|jahr|année|año|anno|ano",
        "released": "release date|date released|released|pubdate",
        "mine": "your rating|my rating|rating mine|personal rating|your score|my score|my stars"
        "|meine bewertung|mi nota|ma note",
        "score": "rating|star rating|stars rating|score|stars|star|bewertung|nota|voto|puntuación",
        "imdb": "imdb id|imdb url|imdb link|imdb const",
        "tmdb": "tmdb id",
        "type": "title type|media type|type",
        "url": "url|link",
        "directors": "directors|director|directed by|regie|regisseur|réalisateur|dirección",
        "runtime": "runtime|running time|runtime minutes|duration|laufzeit|durée|duración",
        "genres": "genres|genre|género",
        "rated": "date rated|rated on|rated at|rating date",
        "when": "date added|added on",
        "date": "date|datum|fecha",
        "watched": "watched date|watch date|watched on|date seen|seen on|date viewed|viewing date"
        "|watched at|last watched|gesehen am|vu le|fecha vista|watched|seen|gesehen",
        "rewatch": "rewatch",
        "tags": "tags",
        "text": "my review|review|kritik|critique|reseña",
        "only_me": "only me|private",
        "spoiler": "spoiler|spoilers",
    },
    gives=OPINIONS,
    named=True,
    loose=True,
)
# The member says which column has the titles.
UNTITLED_SHEET = replace(SPREADSHEET)
NETFLIX = replace(
    SPREADSHEET, source="Netflix", signature=("title", "date"), has_no_other_columns=True
)
LETTERBOXD_IMPORT = replace(
    SPREADSHEET,
    source="Letterboxd's import CSV",
    signature=("letterboxduri|tmdbid|imdbid|rating10|watcheddate",),
    columns=SPREADSHEET.columns | {"uri": "letterboxd uri", "score10": "rating10"},
    otherwise=Kind.SEEN,
    scales=(5,),
    html=True,
)

_OWN_FILM = (
    {"title": "title", "year": "year", "original_title": "original title"}
    | {"directors": "directors", "runtime": "runtime", "genres": "genres", "imdb": "imdb id"}
    | {"tmdb": "tmdb id", "uri": "letterboxd uri", "when": "date", "only_me": "only me"}
)
_OWN_SCORE = {"stars": "stars", "score": "original score", "scale": "original scale"}


def _own(kind: Kind | None, column: str, **columns: str) -> Format:
    signature = ("title", "original title", "letterboxd uri", column)
    return Format("FilmTrust", signature, _OWN_FILM | columns, always=kind)


OWN = (
    _own(Kind.REVIEW, "review", text="review", spoiler="spoiler", link="viewing"),
    _own(
        Kind.VIEWING,
        "watched on",
        watched="watched on",
        rewatch="rewatch",
        tags="tags",
        link="viewing",
        **_OWN_SCORE,
    ),
    _own(Kind.RATING, "stars", **_OWN_SCORE),
    _own(Kind.LIST_ITEM, "list", link="list", position="position", text="note"),
    _own(None, "mark", mark="mark"),
    Format(
        "FilmTrust",
        ("list", "name", "description", "only me"),
        {"link": "list", "name": "name", "text": "description", "when": "date"}
        | {"only_me": "only me"},
        always=Kind.LIST,
    ),
)

# The first that fits is taken, so the more particular come first.
FORMATS = (
    *OWN,
    LETTERBOXD_REVIEWS,
    LETTERBOXD_DIARY,
    LETTERBOXD_RATINGS,
    LETTERBOXD_FILMS,
    LETTERBOXD_LIST,
    IMDB_OLD,
    IMDB_LIST,
    IMDB_RATINGS,
    MOVIELENS,
    CRITICKER,
    TMDB,
    TRAKT_HISTORY,
    TRAKT_LIST,
    TRAKT_RATINGS,
    SIMKL,
    LETTERBOXD_IMPORT,
    NETFLIX,
)
