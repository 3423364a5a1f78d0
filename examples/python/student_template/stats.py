"""Reads numbers from standard input, and prints their mean, median and mode.

For the input "1 2 2 7" it prints:

    mean: 3.00
    median: 2.00
    mode: 2.00

With no numbers, it prints "no numbers" and exits with status 1.
"""


def mean(numbers: list[float]) -> float:
    """Raises ValueError for an empty list, as the other two do."""
    raise NotImplementedError


def median(numbers: list[float]) -> float:
    """The middle number, or the mean of the middle two. Changes nothing."""
    raise NotImplementedError


def mode(numbers: list[float]) -> float:
    """The commonest number; of several, the smallest."""
    raise NotImplementedError


def main() -> None:
    raise NotImplementedError


if __name__ == "__main__":
    main()
