"""From bytes to text. Unicode and Western text are taken unasked; the member names any other."""

import re
from dataclasses import dataclass, field
from itertools import islice

import chardetng_py
import charset_normalizer
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from movies.imports.reading.cells import one_line
from movies.imports.reading.history import QuestionError, UnknownFormatError
from movies.imports.reasons import Reason

WESTERN = "cp1252"
UNASKED = ["utf_8", "utf_16", WESTERN]
# What spreadsheets save in. The command takes any other that Python knows.
ENCODINGS: dict[str, StrOrPromise] = {
    WESTERN: pgettext_lazy("text encoding", "Western"),
    "cp1250": pgettext_lazy("text encoding", "Central European"),
    "cp1251": pgettext_lazy("text encoding", "Cyrillic"),
    "cp1253": pgettext_lazy("text encoding", "Greek"),
    "cp1254": pgettext_lazy("text encoding", "Turkish"),
    "cp1255": pgettext_lazy("text encoding", "Hebrew"),
    "cp1256": pgettext_lazy("text encoding", "Arabic"),
    "cp1257": pgettext_lazy("text encoding", "Baltic"),
    "cp874": pgettext_lazy("text encoding", "Thai"),
    "cp932": pgettext_lazy("text encoding", "Japanese"),
    "gb18030": pgettext_lazy("text encoding", "Chinese, simplified"),
    "cp950": pgettext_lazy("text encoding", "Chinese, traditional"),
    "cp949": pgettext_lazy("text encoding", "Korean"),
    "mac_roman": pgettext_lazy("text encoding", "Western, from an old Mac"),
}
CELL = re.compile(rb'[^,;\t\r\n"]+')
CELLS_JUDGED = 2_000
CELLS_SHOWN = 3


@dataclass
class Decoder:
    chosen: str | None = None
    # Once a file has turned out not to be Unicode: how some of its cells read in each encoding.
    readings: dict[str, str] = field(default_factory=dict)

    def decode(self, data: bytes) -> str:
        if self.chosen:
            return self._decode_as(data, self.chosen)
        # A sample of one byte makes the first encoding that fits win. Given more to judge by, the
        # library takes sound UTF-8 that mixes scripts and emoji for Windows-1252.
        text = charset_normalizer.from_bytes(
            data, steps=1, chunk_size=1, cp_isolation=UNASKED, preemptive_behaviour=False
        ).best()
        if text is None or text.encoding == WESTERN:
            if b"\0" in data[:1_000]:
                raise UnknownFormatError(Reason.NOT_TEXT)
            cells = self._note_readings(data, WESTERN)
            if text is None or not _looks_western(b"\n".join(cells) + b"\n"):
                raise QuestionError("encoding", Reason.WHICH_ENCODING, self.readings)
        return str(text)

    def _decode_as(self, data: bytes, encoding: str) -> str:
        self._note_readings(data, encoding)
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError as error:
            reason = Reason.WRONG_ENCODING.about(encoding=encoding)
            self.readings.pop(encoding, None)
            raise QuestionError("encoding", reason, self.readings) from error

    def _note_readings(self, data: bytes, current: str) -> list[bytes]:
        """Gives the cells that the encoding makes a difference to."""
        every = (found[0] for found in CELL.finditer(data))
        cells = list(islice((cell[:200] for cell in every if not cell.isascii()), CELLS_JUDGED))
        if cells and not self.readings:
            # Short cells first, since they are titles and names rather than reviews.
            shown = sorted(dict.fromkeys(cells), key=lambda cell: len(cell) > 60)[:CELLS_SHOWN]
            self.readings = {
                name: " · ".join(one_line(cell.decode(name, "replace"))[:60] for cell in shown)
                for name in (*ENCODINGS, current)
            }
        return cells


def _looks_western(sample: bytes) -> bool:
    """By Firefox's detector, which was made for short text."""
    guess = chardetng_py.detect(sample)
    return sample.decode(guess, "replace") == sample.decode(WESTERN, "replace")
