"""Rules for members' text. Writes apply them, and forms borrow them to answer early."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError

from common.text import CONTROL_CHARACTERS


@dataclass(frozen=True)
class TextRule:
    name: str  # It starts each message: "A review".
    longest: int
    required: bool = False
    one_line: bool = False

    def clean(self, text: str) -> str:
        """The text as it is stored."""
        if self.one_line:
            text = " ".join(text.split())
        else:
            text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
        if self.required and not text:
            raise ValidationError(f"{self.name} can’t be empty.", code="required")
        if len(text) > self.longest:
            raise ValidationError(
                f"{self.name} can have at most {self.longest:,} characters. "
                f"This has {len(text):,}.",
                code="too_long",
            )
        if CONTROL_CHARACTERS.search(text):
            raise ValidationError(
                f"{self.name} can’t hold an invisible control character. Please remove it.",
                code="control_character",
            )
        return text
