"""Rules for members' text. Writes apply them, and forms borrow them to answer early."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from common.languages import number
from common.text import CONTROL_CHARACTERS


@dataclass(frozen=True)
class TextRule:
    name: StrOrPromise  # The subject of each message: "A review".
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
            # Translators: The name is the sentence's subject, such as "A review", of any gender.
            raise ValidationError(
                _("%(name)s can’t be empty.") % {"name": self.name}, code="required"
            )
        if len(text) > self.longest:
            message = _("%(name)s can have at most %(most)s characters. This has %(length)s.")
            sizes = {"most": number(self.longest), "length": number(len(text))}
            raise ValidationError(message % {"name": self.name, **sizes}, code="too_long")
        if CONTROL_CHARACTERS.search(text):
            message = _("%(name)s can’t hold an invisible control character. Please remove it.")
            raise ValidationError(message % {"name": self.name}, code="control_character")
        return text
