"""Dates as sites and spreadsheets spell them."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache, lru_cache

from movies.imports.reading.cells import keyword, shortened
from movies.imports.reading.history import BadRowError, QuestionError
from movies.imports.reading.months import is_weekday, month_number
from movies.imports.reasons import Reason
from movies.years import FIRST_VIEWING_YEAR

CLOCK = re.compile(
    r"(?:t|\b)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,6})\d*)?)? ?(?:([ap])\.? ?m\.?)?"
    r" ?(z|utc|gmt)?(?:([+-])(\d\d):?(\d\d)?)?"
)
WORD = re.compile(r"[^\W\d]+")
FILLER = re.compile(
    r"\b(?:of|at|am|den|um|uhr|del?|el|a las?|le|à)\b|(?<=\d)(?:st|nd|rd|th|er|\.?[o°])\b"
)
# 24-01-02 is left out on purpose: its year could be at either end.
YEAR_LAST = re.compile(r"(\d\d?)([/.]|-(?=\d+-\d{4})) ?(\d\d?)\2 ?(\d{4}|\d\d)\b")
YEAR_FIRST = re.compile(r"(\d{4})(?:\D{1,2}(\d\d?)\D{1,2}(\d\d?)\D?|(\d\d)(\d\d))")
YEAR_OR_MONTH = re.compile(r"(?:(\d\d?)[/.-])?(\d{4})(?:\.0|[/.-](\d\d?)(?:-00)?)?")
SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30)  # noqa: DTZ001


def date_order(
    needed: Iterable[str], clues: Iterable[str], answer: str | None, file: str
) -> str | None:
    """Day first or month first, decided once for a file. None when it makes no difference."""
    dates = {found[0]: found for found in map(_year_last, needed) if found}
    doubtful = [text for text, found in dates.items() if int(found[1]) != int(found[3])]
    if not doubtful:
        return None
    others = filter(None, map(_year_last, clues))
    proven = {
        "dmy" if int(found[1]) > 12 else "mdy"
        for found in (*dates.values(), *others)
        if (int(found[1]) > 12) != (int(found[3]) > 12)
    }
    if len(proven) == 1:
        return proven.pop()
    if answer:
        return answer
    if proven:
        raise QuestionError("date_order", Reason.BOTH_DATE_ORDERS.about(file=file))
    raise QuestionError("date_order", Reason.WHICH_DATE_ORDER.about(file=file, cell=doubtful[0]))


def _year_last(cell: str) -> re.Match[str] | None:
    return YEAR_LAST.fullmatch(_day_alone(keyword(cell)))


def _day_alone(text: str) -> str:
    """Without the time, the weekday and the small words."""
    text = FILLER.sub("", CLOCK.sub(" ", text[:100], count=1))
    words = WORD.findall(text)
    # "Mar" is Tuesday in French and Spanish, but March where nothing else names the month.
    has_month = len(words) > 1 or YEAR_LAST.search(text) or YEAR_FIRST.search(text)
    weekdays = [word for word in words if is_weekday(word)]
    weekdays.sort(key=lambda word: month_number(word) is not None)
    if weekdays and (has_month or not month_number(weekdays[0])):
        text = re.sub(rf"\b{weekdays[0]}\b", "", text, count=1)
    return text.strip(" ,.()")


@lru_cache(maxsize=4_096)
def _period(text: str) -> tuple[int | None, int] | None:
    """The year and the month of a date that has no day. A year alone starts in January."""
    text = _day_alone(text)
    if found := YEAR_OR_MONTH.fullmatch(text):
        return int(found[2]), int(found[1] or found[3] or 0) or 1
    words, numbers = WORD.findall(text), re.findall(r"\d+", text)
    if len(words) == 1 and len(numbers) <= 1 and (month := month_number(words[0])):
        # The number in "Oct-12" may be a day or a year.
        return int(numbers[0]) if numbers and len(numbers[0]) == 4 else None, month
    return None


def names_no_day(cell: str) -> bool:
    """Whether the cell has only a year or a month."""
    return bool(cell) and _period(keyword(cell)[:100]) is not None


class DateReader:
    def __init__(self, order: str | None, now: datetime) -> None:
        self.order = order
        self.zone = now.tzinfo
        self.today = now.date()
        self.moment = cache(self._moment)  # a file has far fewer dates than rows

    def _moment(self, cell: str, *, keeps_clock: bool = False) -> datetime | None:
        """The moment in the member's time zone. It is never in the future by more than a day.

        A year or a month alone gives its first day, which is enough to put entries in order. With
        `keeps_clock`, a time with a local offset stays on the day that it names.
        """
        text = keyword(cell)[:100]
        if not text or text.startswith("1970-01-01t00:00:00"):  # Trakt's "unknown date"
            return None
        try:
            if period := _period(text):
                year, month = period
                if year is None:
                    return None
                moment = self._some_time_on(date(year, month, 1))
            else:
                moment = self._parse(text)
            if moment.tzinfo and not (keeps_clock and moment.utcoffset()):
                moment = moment.astimezone(self.zone)
        except (ValueError, OverflowError) as error:
            raise BadRowError(Reason.NOT_A_DATE.about(cell=shortened(cell))) from error
        if moment.year < FIRST_VIEWING_YEAR:
            raise BadRowError(Reason.TOO_EARLY.about(cell=shortened(cell)))
        if moment.date() > self.today + timedelta(days=1):
            raise BadRowError(Reason.IN_THE_FUTURE.about(cell=shortened(cell)))
        return moment.replace(tzinfo=self.zone)

    def _parse(self, text: str) -> datetime:
        if re.fullmatch(r"[1-6]\d{4}([.,]\d+)?", text):
            moment = SPREADSHEET_DAY_ZERO + timedelta(days=float(text.replace(",", ".")))
            return moment if moment.time() != time() else self._some_time_on(moment.date())
        if re.fullmatch(r"1\d{9}(\d{3})?", text):
            return datetime.fromtimestamp(int(text[:10]), UTC)
        day, clock = self._day(_day_alone(text)), CLOCK.search(text)
        return datetime.combine(day, _time(clock)) if clock else self._some_time_on(day)

    def _some_time_on(self, day: date) -> datetime:
        # Noon is the same day in most time zones, but today's may be still to come.
        return datetime.combine(day, time(12 if day < self.today else 0))

    def _day(self, text: str) -> date:
        if found := YEAR_FIRST.fullmatch(text):
            return date(*map(int, filter(None, found.groups())))
        if found := YEAR_LAST.fullmatch(text):
            day, month = (found[3], found[1]) if self.order == "mdy" else (found[1], found[3])
            return date(self._year(found[4]), int(month), int(day))
        (month,) = WORD.findall(text)
        day, year = sorted(re.findall(r"\d+", text), key=len)
        return date(self._year(year), month_number(month) or 0, int(day))

    def _year(self, digits: str) -> int:
        year = int(digits)
        if len(digits) != 2:
            return year
        return year + (2000 if year + 2000 <= self.today.year + 1 else 1900)


def _time(clock: re.Match[str]) -> time:
    hour, minute, second, fraction, half_day, utc, sign, hours, minutes = clock.groups("")
    zone = UTC if utc else None
    if sign:
        zone = timezone(timedelta(hours=int(sign + hours), minutes=int(sign + (minutes or "0"))))
    hour_of_day = int(hour) % 12 + 12 * (half_day == "p") if half_day else int(hour)
    return time(hour_of_day, int(minute), int(second or 0), int(fraction.ljust(6, "0")), zone)
