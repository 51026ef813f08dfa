"""A loop of n steps, as a newcomer first tries one. It is timed together with its compilation."""
import sys


def main() -> None:
    steps = int(sys.argv[1])
    total = 0
    i = 0
    while i < steps:
        total += i % 7
        i += 1
    print(total)


if __name__ == "__main__":
    main()
