import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmtrust.export.letterboxd_html import letterboxd_html


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("One\ntwo\n\n*Three* **four**", "One<br>two<br><br><em>Three</em> <strong>four</strong>"),
        ("Why:\n\n- a\n- b\n\n3. c\n4. d", "Why:<br><br>• a<br>• b<br><br>3. c<br>4. d"),
        ("> Said\n\nSo", "<blockquote>Said</blockquote>So"),
        ("[x](https://example.org/?a&b)", '<a href="https://example.org/?a&amp;b">x</a>'),
        ("`a<b` ~~c~~\n\n```\nd\ne\n```", "a&lt;b c<br><br>d<br>e"),
    ],
)
def test_a_review_keeps_its_shape(markdown, expected):
    assert letterboxd_html(markdown) == expected


@settings(derandomize=True, max_examples=50)
@given(
    st.lists(
        st.sampled_from(["a", "\n", "\n\n", "- ", "1. ", "> ", "`", "~~", "---", "<p>", "    "])
    )
)
def test_only_letterboxds_tags_are_written(parts):
    tags = set(re.findall(r"</?(\w+)", letterboxd_html("".join(parts))))
    assert tags <= {"br", "strong", "em", "b", "i", "a", "blockquote"}
