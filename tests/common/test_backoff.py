from common.backoff import backoff_seconds


def test_the_wait_doubles_up_to_an_hour_unless_the_service_names_one():
    assert [backoff_seconds(failures) for failures in (1, 2, 3, 7, 999)] == [
        60,
        120,
        240,
        3600,
        3600,
    ]
    assert [backoff_seconds(3, asked) for asked in (5, 10**9)] == [5, 3600]
