# expect-score: 7
# expect-fails: functions program
# expect-text: median: 2.50
import sys


def require_some(numbers: list[float]) -> None:
    if not numbers:
        raise ValueError("the list is empty")


def mean(numbers: list[float]) -> float:
    require_some(numbers)
    return sum(numbers) / len(numbers)


def median(numbers: list[float]) -> float:
    require_some(numbers)
    ordered = sorted(numbers)
    middle = len(ordered) // 2
    if len(ordered) % 2 == 1:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) // 2


def mode(numbers: list[float]) -> float:
    require_some(numbers)
    return max(sorted(numbers), key=numbers.count)


def main() -> None:
    numbers = [float(word) for word in sys.stdin.read().split()]
    if not numbers:
        print("no numbers")
        sys.exit(1)
    print(f"mean: {mean(numbers):.2f}")
    print(f"median: {median(numbers):.2f}")
    print(f"mode: {mode(numbers):.2f}")


if __name__ == "__main__":
    main()
