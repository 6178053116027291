"""Why a row or a file did not come in as it was. Reports store the code, not the sentence.

A stored reason has a line for each code, followed by the sentence's values in JSON if it has any.
"""

import json

from django.db import models


class Reason(models.TextChoices):
    # A whole file.
    TOO_LARGE = "too_large", "The file is larger than the limit of %(limit)s MB."
    PART_TOO_LARGE = "part_too_large", "A file in the ZIP is larger than the limit of %(limit)s MB."
    UNPACKS_TOO_LARGE = "unpacks_too_large", "It unpacks to more than the limit of %(limit)s MB."
    TOO_MANY_FILES = "too_many_files", "The ZIP holds more than the limit of %(limit)s files."
    TOO_MANY_ROWS = "too_many_rows", "There are more than the limit of %(limit)s rows."
    TOO_MANY_LINES = "too_many_lines", "There are more than the limit of %(limit)s lines."
    TOO_MANY_CELLS = "too_many_cells", "There are more than the limit of %(limit)s cells."
    TOO_MUCH_HTML = "too_much_html", "There are more than the limit of %(limit)s HTML tags."
    TOO_DEEP = "too_deep", "The JSON is nested deeper than the limit of %(limit)s."
    DAMAGED_ZIP = "damaged_zip", "The ZIP is damaged. Download it again."
    ZIP_PASSWORD = "zip_password", "The ZIP has a password. Zip the files again without one."
    ZIP_METHOD = "zip_method", "The ZIP uses an unusual compression. Make an ordinary ZIP."
    INNER_ZIP = "inner_zip", "It is a ZIP or a workbook. Take it out, and import it by itself."
    EMPTY_ZIP = "empty_zip", "The ZIP holds no readable ratings, viewings, reviews or lists."
    IN_FILE = "in_file", "The trouble is in %(file)s."
    DAMAGED_JSON = "damaged_json", "The JSON is damaged at line %(line)s."
    DAMAGED_WORKBOOK = (
        "damaged_workbook",
        "This workbook is damaged, has a password or is too large. Save it as CSV and try again.",
    )
    SAVE_AS_CSV = (
        "save_as_csv",
        "This is a spreadsheet in its program’s own format. Save it as CSV and try again.",
    )
    NOT_TEXT = "not_text", "This is not a text file. Save it as CSV in UTF-8."
    EMPTY_FILE = "empty_file", "The file is empty."
    NO_ROWS = "no_rows", "The file has column names but no rows."
    NO_HEADER = (
        "no_header",
        "No header was found that we know. A spreadsheet needs a row of column names "
        "such as Title, Year and Rating.",
    )
    HEADER_QUOTES = (
        "header_quotes",
        "The quotation marks in the header on line %(line)s don’t pair up.",
    )
    TOO_MANY_QUOTES = "too_many_quotes", "Too many quotation marks don’t pair up."
    NOT_HISTORY = "not_history", "This file is not part of a film history."
    NOT_A_FEED = "not_a_feed", "This feed is damaged, or is not a Letterboxd member’s."
    DELETED_HERE = "deleted_here", "It came from Letterboxd before, and has been deleted here."
    NOT_TRAKT = "not_trakt", "This JSON is not a Trakt list of ratings, viewings or films."
    DELETED_THERE = "deleted_there", "These entries were deleted on Letterboxd."
    INCOMPLETE_EXPORT = (
        "incomplete_export",
        "Trakt says that this export is incomplete. Export again later and import that too: "
        "nothing comes in twice.",
    )
    NEWER_EXPORT = (
        "newer_export",
        "This export is from a newer FilmTrust, or is damaged. "
        "This site reads exports up to version %(version)s.",
    )
    READING_FAILED = "reading_failed", "A fault on the site stopped the reading of this file."

    # A question that a file leaves open.
    WHICH_ENCODING = (
        "which_encoding",
        "The file does not say which encoding it is in. Which of these looks right?",
    )
    WRONG_ENCODING = (
        "wrong_encoding",
        "The file is not in the encoding %(encoding)s. Which of these looks right?",
    )
    WHICH_SHEET = "which_sheet", "%(file)s has several sheets. Which is yours?"
    NO_SUCH_SHEET = "no_such_sheet", "%(file)s has no sheet of films named “%(sheet)s”."
    WHICH_TITLES = "which_titles", "Which column of %(file)s has the titles of the films?"
    WHICH_RATINGS = "which_ratings", "%(file)s may hold others’ ratings. Which column is yours?"
    WHICH_DATE = "which_date", "Does this column of %(file)s say when you watched each film?"
    WHICH_OF_TWO = "which_of_two", "Two columns of %(file)s have the same name. Which is meant?"
    NO_SUCH_COLUMN = "no_such_column", "%(file)s has no column named “%(column)s”."
    WHICH_SCALE = (
        "which_scale",
        "The ratings in %(file)s run from %(lowest)s to %(highest)s. What are they out of?",
    )
    WHICH_DATE_ORDER = (
        "which_date_order",
        "%(file)s has dates like %(cell)s. Is the day or the month first?",
    )
    BOTH_DATE_ORDERS = (
        "both_date_orders",
        "%(file)s has dates in both orders. Is the day or the month first?",
    )
    WHICH_KIND = (
        "which_kind",
        "%(file)s lists films with no ratings or viewings that we can read. What are they?",
    )

    # A row that can't be read.
    ROW_QUOTES = "row_quotes", "Its quotation marks don’t pair up."
    ROW_WIDTH = "row_width", "The header has %(header)s cells and this row has %(row)s."
    NOT_AN_OBJECT = "not_an_object", "It is not a JSON object."
    NOT_A_DATE = "not_a_date", "“%(cell)s” is not a date. Write it as 2024-12-31."
    TOO_EARLY = "too_early", "“%(cell)s” is before there were films."
    IN_THE_FUTURE = "in_the_future", "“%(cell)s” is in the future."
    NOT_A_YEAR = "not_a_year", "“%(cell)s” is not a year."
    NOT_A_RATING = "not_a_rating", "“%(cell)s” is not a rating."
    NOT_A_SCALE = "not_a_scale", "“%(cell)s” is not a scale."
    NOT_STARS = "not_stars", "“%(cell)s” is not from half a star to four, in halves."
    OFF_THE_SCALE = (
        "off_the_scale",
        "The rating %(score)s is off the scale, which ends at %(scale)s.",
    )
    NOT_AN_IMDB_ID = "not_an_imdb_id", "“%(cell)s” is not an IMDb id."
    NOT_A_TMDB_ID = "not_a_tmdb_id", "“%(cell)s” is not a TMDB id."
    NOT_A_POSITION = "not_a_position", "“%(cell)s” is not a position."
    NOT_A_MARK = "not_a_mark", "“%(cell)s” is not seen, watchlist or favourite."
    NOT_YES_OR_NO = "not_yes_or_no", "“%(cell)s” is in a column that takes yes or no."
    DAMAGED_HTML = "damaged_html", "The text’s HTML is damaged or nested too deeply."
    TEXT_TOO_LONG = "text_too_long", "Its text is longer than the limit of %(limit)s characters."

    # A row that is read, and left out.
    TELEVISION = "television", "It is television, not a film."
    LIKE_TELEVISION = (
        "like_television",
        "It looks like television, and no film here has its title. "
        "If it is a film, choose it in the report.",
    )
    GAME = "game", "It is a game, not a film."
    NOT_A_FILM = "not_a_film", "It is not a film."
    NO_FILM = "no_film", "It names no film."
    TOTALS = "totals", "It looks like a row of totals."
    NOT_SEEN = "not_seen", "It is marked as not seen."
    NO_RATING = "no_rating", "It has no rating."
    NO_SCORE_OF_YOURS = "no_score_of_yours", "It has no rating in your column."
    NOTHING_TO_SAVE = "nothing_to_save", "It has no rating, viewing or review."
    REPLY = "reply", "It is a reply to someone else’s comment."
    REPEATED = "repeated", "It repeats line %(line)s of %(file)s."
    TOO_MANY_FOR_TITLE = (
        "too_many_for_title",
        "The file has more than the limit of rows or films for one title.",
    )
    UNKNOWN_ID = "unknown_id", "It has no title, and no film here has its id."

    # A row that came in, but for a part.
    NO_DAY = "no_day", "“%(cell)s” names no day, so the viewing has no date."
    TAGS_CUT = "tags_cut", "Its tags were cut to %(count)s, of %(length)s characters each."
    TAGS_LEFT_OUT = "tags_left_out", "Its tags were left out, because only viewings have tags."

    # What saving, choosing or undoing made of a row.
    LEFT_OUT = "left_out", "You left it out."
    LATER_IN_FILE = "later_in_file", "A later rating of this film in the file is used instead."
    MINE_KEPT = "mine_kept", "Your rating here was kept."
    REPLACED = "replaced", "It replaced your rating of %(stars)s out of 4."
    REDATED = "redated", "You had the same stars here. They took this newer date."
    OFF_WATCHLIST = "off_watchlist", "It came off your watchlist."
    NO_LIST = "no_list", "Its list was skipped or has been deleted."
    CHANGED_SINCE = "changed_since", "You have changed it since."
    IN_LATER_IMPORT = "in_later_import", "Another of your imports has it too."
    IN_USE = "in_use", "Something that stays depends on it, such as a comment, a like or a review."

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
    code, _, values = line.partition(" ")
    if code not in _CODES:
        return line
    named: dict[str, object] = json.loads(values or "{}")
    return str(Reason(code).label) % named
