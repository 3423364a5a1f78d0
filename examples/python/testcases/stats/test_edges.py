import pytest

from stats import mean, median, mode


@pytest.mark.parametrize("function", [mean, median, mode])
def test_an_empty_list_is_refused(function):
    with pytest.raises(ValueError):
        function([])


def test_median_leaves_its_list_alone():
    numbers = [30, 10, 20]
    median(numbers)
    assert numbers == [30, 10, 20]


def test_the_smallest_of_several_modes():
    assert mode([8, 8, -4, -4, 6]) == -4
