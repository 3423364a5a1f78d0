from stats import mean, median, mode


def test_mean():
    assert mean([1, 2, 6, 1]) == 2.5


def test_median_of_an_odd_count():
    assert median([9, 1, 5, 2, 8]) == 5


def test_median_of_an_even_count():
    assert median([4, 1, 3, 2]) == 2.5


def test_mode():
    assert mode([3, 7, 7, 1]) == 7
