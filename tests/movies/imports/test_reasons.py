from movies.imports.reasons import Reason, explain, joined


def test_codes_become_sentences_and_values_stay_text():
    stored = joined(Reason.NOT_A_YEAR.about(cell='%(x)s "\n'), Reason.TELEVISION)
    assert explain(stored) == '“%(x)s "\n” is not a year. It is television, not a film.'


def test_a_sentence_that_the_first_release_stored_shows_as_it_is():
    assert explain("“100%” is not a year.") == "“100%” is not a year."
