# expect-score: full
import statistics
import sys

mean, median = statistics.fmean, statistics.median


def mode(numbers):
    return min(statistics.multimode(numbers))


if __name__ == "__main__":
    values = [float(word) for line in sys.stdin for word in line.split()]
    if not values:
        print("no numbers")
        raise SystemExit(1)
    for name in ("mean", "median", "mode"):
        print(f"{name}: {globals()[name](values):.2f}")
