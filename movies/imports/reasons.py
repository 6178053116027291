"""Why a row or a file did not come in as it was. Reports store the code, not the sentence.

A stored reason has a line for each code, followed by the sentence's values in JSON if it has any.
"""

import json

from django.db import models
from django.utils.translation import gettext_lazy

from common.languages import number


class Reason(models.TextChoices):
    # A whole file.
    TOO_LARGE = "too_large", gettext_lazy("The file is larger than the limit of %(limit)s MB.")
    PART_TOO_LARGE = (
        "part_too_large",
        gettext_lazy("A file in the ZIP is larger than the limit of %(limit)s MB."),
    )
    UNPACKS_TOO_LARGE = (
        "unpacks_too_large",
        gettext_lazy("It unpacks to more than the limit of %(limit)s MB."),
    )
    TOO_MANY_FILES = (
        "too_many_files",
        gettext_lazy("The ZIP holds more than the limit of %(limit)s files."),
    )
    TOO_MANY_ROWS = (
        "too_many_rows",
        gettext_lazy("There are more than the limit of %(limit)s rows."),
    )
    TOO_MANY_LINES = (
        "too_many_lines",
        gettext_lazy("There are more than the limit of %(limit)s lines."),
    )
    TOO_MANY_CELLS = (
        "too_many_cells",
        gettext_lazy("There are more than the limit of %(limit)s cells."),
    )
    TOO_MUCH_HTML = (
        "too_much_html",
        gettext_lazy("There are more than the limit of %(limit)s HTML tags."),
    )
    TOO_DEEP = "too_deep", gettext_lazy("The JSON is nested deeper than the limit of %(limit)s.")
    DAMAGED_ZIP = "damaged_zip", gettext_lazy("The ZIP is damaged. Download it again.")
    ZIP_PASSWORD = (
        "zip_password",
        gettext_lazy("The ZIP has a password. Zip the files again without one."),
    )
    ZIP_METHOD = (
        "zip_method",
        gettext_lazy("The ZIP uses an unusual compression. Make an ordinary ZIP."),
    )
    INNER_ZIP = (
        "inner_zip",
        gettext_lazy("It is a ZIP or a workbook. Take it out, and import it by itself."),
    )
    EMPTY_ZIP = (
        "empty_zip",
        gettext_lazy("The ZIP holds no readable ratings, viewings, reviews or lists."),
    )
    IN_FILE = "in_file", gettext_lazy("The trouble is in %(file)s.")
    DAMAGED_JSON = "damaged_json", gettext_lazy("The JSON is damaged at line %(line)s.")
    DAMAGED_WORKBOOK = (
        "damaged_workbook",
        gettext_lazy(
            "This workbook is damaged, has a password or is too large. Save it as CSV and "
            "try again."
        ),
    )
    SAVE_AS_CSV = (
        "save_as_csv",
        gettext_lazy(
            "This is a spreadsheet in its program’s own format. Save it as CSV and try again."
        ),
    )
    NOT_TEXT = "not_text", gettext_lazy("This is not a text file. Save it as CSV in UTF-8.")
    EMPTY_FILE = "empty_file", gettext_lazy("The file is empty.")
    NO_ROWS = "no_rows", gettext_lazy("The file has column names but no rows.")
    NO_HEADER = (
        "no_header",
        gettext_lazy(
            "No header was found that we know. A spreadsheet needs a row of column names "
            "such as Title, Year and Rating."
        ),
    )
    HEADER_QUOTES = (
        "header_quotes",
        gettext_lazy("The quotation marks in the header on line %(line)s don’t pair up."),
    )
    TOO_MANY_QUOTES = "too_many_quotes", gettext_lazy("Too many quotation marks don’t pair up.")
    NOT_HISTORY = "not_history", gettext_lazy("This file is not part of a film history.")
    NOT_A_FEED = (
        "not_a_feed",
        gettext_lazy("This feed is damaged, or is not a Letterboxd member’s."),
    )
    DELETED_HERE = (
        "deleted_here",
        gettext_lazy("It came from Letterboxd before, and has been deleted here."),
    )
    NOT_TRAKT = (
        "not_trakt",
        gettext_lazy("This JSON is not a Trakt list of ratings, viewings or films."),
    )
    DELETED_THERE = "deleted_there", gettext_lazy("These entries were deleted on Letterboxd.")
    INCOMPLETE_EXPORT = (
        "incomplete_export",
        gettext_lazy(
            "Trakt says that this export is incomplete. Export again later and import that "
            "too: nothing comes in twice."
        ),
    )
    NEWER_EXPORT = (
        "newer_export",
        gettext_lazy(
            "This export is from a newer FilmTrust, or is damaged. This site reads exports "
            "up to version %(version)s."
        ),
    )
    READING_FAILED = (
        "reading_failed",
        gettext_lazy("A fault on the site stopped the reading of this file."),
    )

    # A question that a file leaves open.
    WHICH_ENCODING = (
        "which_encoding",
        gettext_lazy("The file does not say which encoding it is in. Which of these looks right?"),
    )
    WRONG_ENCODING = (
        "wrong_encoding",
        gettext_lazy("The file is not in the encoding %(encoding)s. Which of these looks right?"),
    )
    WHICH_SHEET = "which_sheet", gettext_lazy("%(file)s has several sheets. Which is yours?")
    NO_SUCH_SHEET = (
        "no_such_sheet",
        gettext_lazy("%(file)s has no sheet of films named “%(sheet)s”."),
    )
    WHICH_TITLES = (
        "which_titles",
        gettext_lazy("Which column of %(file)s has the titles of the films?"),
    )
    WHICH_RATINGS = (
        "which_ratings",
        gettext_lazy("%(file)s may hold others’ ratings. Which column is yours?"),
    )
    WHICH_DATE = (
        "which_date",
        gettext_lazy("Does this column of %(file)s say when you watched each film?"),
    )
    WHICH_OF_TWO = (
        "which_of_two",
        gettext_lazy("Two columns of %(file)s have the same name. Which is meant?"),
    )
    NO_SUCH_COLUMN = "no_such_column", gettext_lazy("%(file)s has no column named “%(column)s”.")
    WHICH_SCALE = (
        "which_scale",
        gettext_lazy(
            "The ratings in %(file)s run from %(lowest)s to %(highest)s. What are they out of?"
        ),
    )
    WHICH_DATE_ORDER = (
        "which_date_order",
        gettext_lazy("%(file)s has dates like %(cell)s. Is the day or the month first?"),
    )
    BOTH_DATE_ORDERS = (
        "both_date_orders",
        gettext_lazy("%(file)s has dates in both orders. Is the day or the month first?"),
    )
    WHICH_KIND = (
        "which_kind",
        gettext_lazy(
            "%(file)s lists films with no ratings or viewings that we can read. What are they?"
        ),
    )

    # A row that can't be read.
    ROW_QUOTES = "row_quotes", gettext_lazy("Its quotation marks don’t pair up.")
    ROW_WIDTH = (
        "row_width",
        gettext_lazy("The header has %(header)s cells and this row has %(row)s."),
    )
    NOT_AN_OBJECT = "not_an_object", gettext_lazy("It is not a JSON object.")
    NOT_A_DATE = "not_a_date", gettext_lazy("“%(cell)s” is not a date. Write it as 2024-12-31.")
    TOO_EARLY = "too_early", gettext_lazy("“%(cell)s” is before there were films.")
    IN_THE_FUTURE = "in_the_future", gettext_lazy("“%(cell)s” is in the future.")
    NOT_A_YEAR = "not_a_year", gettext_lazy("“%(cell)s” is not a year.")
    NOT_A_RATING = "not_a_rating", gettext_lazy("“%(cell)s” is not a rating.")
    NOT_A_SCALE = "not_a_scale", gettext_lazy("“%(cell)s” is not a scale.")
    NOT_STARS = "not_stars", gettext_lazy("“%(cell)s” is not from half a star to four, in halves.")
    OFF_THE_SCALE = (
        "off_the_scale",
        gettext_lazy("The rating %(score)s is off the scale, which ends at %(scale)s."),
    )
    NOT_AN_IMDB_ID = "not_an_imdb_id", gettext_lazy("“%(cell)s” is not an IMDb id.")
    NOT_A_TMDB_ID = "not_a_tmdb_id", gettext_lazy("“%(cell)s” is not a TMDB id.")
    NOT_A_POSITION = "not_a_position", gettext_lazy("“%(cell)s” is not a position.")
    NOT_A_MARK = "not_a_mark", gettext_lazy("“%(cell)s” is not seen, watchlist or favourite.")
    NOT_YES_OR_NO = "not_yes_or_no", gettext_lazy("“%(cell)s” is in a column that takes yes or no.")
    DAMAGED_HTML = "damaged_html", gettext_lazy("The text’s HTML is damaged or nested too deeply.")
    TEXT_TOO_LONG = (
        "text_too_long",
        gettext_lazy("Its text is longer than the limit of %(limit)s characters."),
    )

    # A row that is read, and left out.
    TELEVISION = "television", gettext_lazy("It is television, not a film.")
    LIKE_TELEVISION = (
        "like_television",
        gettext_lazy(
            "It looks like television, and no film here has its title. If it is a film, "
            "choose it in the report."
        ),
    )
    GAME = "game", gettext_lazy("It is a game, not a film.")
    NOT_A_FILM = "not_a_film", gettext_lazy("It is not a film.")
    NO_FILM = "no_film", gettext_lazy("It names no film.")
    TOTALS = "totals", gettext_lazy("It looks like a row of totals.")
    NOT_SEEN = "not_seen", gettext_lazy("It is marked as not seen.")
    NO_RATING = "no_rating", gettext_lazy("It has no rating.")
    NO_SCORE_OF_YOURS = "no_score_of_yours", gettext_lazy("It has no rating in your column.")
    NOTHING_TO_SAVE = "nothing_to_save", gettext_lazy("It has no rating, viewing or review.")
    REPLY = "reply", gettext_lazy("It is a reply to someone else’s comment.")
    REPEATED = "repeated", gettext_lazy("It repeats line %(line)s of %(file)s.")
    TOO_MANY_FOR_TITLE = (
        "too_many_for_title",
        gettext_lazy("The file has more than the limit of rows or films for one title."),
    )
    UNKNOWN_ID = "unknown_id", gettext_lazy("It has no title, and no film here has its id.")

    # A row that came in, but for a part.
    NO_DAY = "no_day", gettext_lazy("“%(cell)s” names no day, so the viewing has no date.")
    TAGS_CUT = (
        "tags_cut",
        gettext_lazy("Its tags were cut to %(count)s, of %(length)s characters each."),
    )
    TAGS_LEFT_OUT = (
        "tags_left_out",
        gettext_lazy("Its tags were left out, because only viewings have tags."),
    )

    # What saving, choosing or undoing made of a row.
    LEFT_OUT = "left_out", gettext_lazy("You left it out.")
    LATER_IN_FILE = (
        "later_in_file",
        gettext_lazy("A later rating of this film in the file is used instead."),
    )
    MINE_KEPT = "mine_kept", gettext_lazy("Your rating here was kept.")
    REPLACED = "replaced", gettext_lazy("It replaced your rating of %(stars)s out of 4.")
    REDATED = "redated", gettext_lazy("You had the same stars here. They took this newer date.")
    STARS_ADDED = "stars_added", gettext_lazy("Your viewing had no stars, so it took these.")
    TAGS_ADDED = "tags_added", gettext_lazy("Your viewing had no tags, so it took these.")
    OFF_WATCHLIST = "off_watchlist", gettext_lazy("It came off your watchlist.")
    TOO_MANY_LISTS = "too_many_lists", gettext_lazy("A member can have up to %(limit)s lists.")
    LIST_IS_FULL = "list_is_full", gettext_lazy("A list can have up to %(limit)s films.")
    NO_LIST = "no_list", gettext_lazy("Its list was skipped or has been deleted.")
    CHANGED_SINCE = "changed_since", gettext_lazy("You have changed it since.")
    DELETED_SINCE = "deleted_since", gettext_lazy("You had deleted it already.")
    IN_LATER_IMPORT = "in_later_import", gettext_lazy("Another of your imports has it too.")
    IN_USE = (
        "in_use",
        gettext_lazy("Something that stays depends on it, such as a comment, a like or a review."),
    )

    def about(self, **values: str | float) -> str:
        """The reason to store, with the values that its sentence names."""
        return f"{self.value} {json.dumps(values, ensure_ascii=False)}" if values else self.value


_CODES = frozenset(Reason.values)


def joined(*reasons: str) -> str:
    return "\n".join(filter(None, reasons))


def explain(stored: str) -> str:
    """The sentences for a stored reason. Release 1.0.0 stored sentences, which show as they are."""
    return " ".join(map(_sentence, stored.split("\n")))


def _sentence(line: str) -> str:
    code, _space, values = line.partition(" ")
    if code not in _CODES:
        return line
    named: dict[str, object] = json.loads(values or "{}")
    if isinstance(limit := named.get("limit"), int):
        named["limit"] = number(limit)
    if isinstance(stars := named.get("stars"), str):
        named["stars"] = number(float(stars), -1)
    return str(Reason(code).label) % named
