"""What a translation must keep of its English."""

import re
from collections import Counter

PLACEHOLDER = r"%\(\w+\)[-#0 +.\d]*[a-z]|%[sd]|\{\w*(?::[^{}]*)?\}"
# A tag's words for people may be translated.
_WORDED_ATTRIBUTE = re.compile(r'\b(alt|aria-label|title)="[^"]*"')


def forms(text):
    """A message's one form, or its singular and plurals."""
    return [text] if isinstance(text, str) else list(text or [""])


def _placeholders(text):
    return set(re.findall(PLACEHOLDER, text.replace("%%", "")))


def _tags(text):
    return Counter(re.findall(r"<[^<>]*>|[<>]", _WORDED_ATTRIBUTE.sub(r"\1", text)))


def _has_bare_percent(text):
    return "%" in re.sub(PLACEHOLDER, "", text.replace("%%", ""))


def _quotes(text):
    return re.sub(r"<[^<>]*>", "", text).count('"')


def faults_of(message):
    english = forms(message.id)
    allowed = _placeholders(" ".join(english))
    for index, text in enumerate(forms(message.string)):
        source = english[min(index, len(english) - 1)]
        if not text:
            continue
        if not _placeholders(source) <= _placeholders(text) <= allowed:
            yield f"{text!r} must have the placeholders of {source!r}"
        if _tags(text) != _tags(source):
            yield f"{text!r} must have the tags of {source!r}"
        if _has_bare_percent(text) and not _has_bare_percent(source):
            yield f"{text!r} must write a percent sign as %%"
        # Templates trust a translation, so this would end the attribute that it is put in.
        if _quotes(text) > _quotes(source):
            yield f"{text!r} must use its language's own quotation marks"
