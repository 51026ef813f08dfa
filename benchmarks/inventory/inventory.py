"""n deliveries and orders at a warehouse: dicts whose keys are strings, formatted afresh and sliced."""
import sys

TOWNS = ["bergen", "busan", "cork", "graz", "lyon", "osaka", "porto", "turku"]
GOODS = ["bolt", "bracket", "cable", "gasket", "hinge", "nut", "spring", "valve", "washer", "wheel"]


class Random:
    def __init__(self, state: int) -> None:
        self.state = state

    def below(self, bound: int) -> int:
        self.state = (self.state * 1103515245 + 12345) % 2147483648
        return (self.state >> 8) % bound


def main() -> None:
    rng = Random(42)
    stock: dict[str, int] = {}
    sold: dict[str, int] = {}
    refused = 0
    for _ in range(int(sys.argv[1])):
        town = TOWNS[rng.below(len(TOWNS))]
        good = GOODS[rng.below(len(GOODS))]
        key = f"{town}/{good}-{rng.below(499)}"
        amount = 1 + rng.below(20)
        if rng.below(5) < 2:
            stock[key] = stock.get(key, 0) + amount
        elif key in stock and stock[key] >= amount:
            stock[key] -= amount
            product = key[key.index("/") + 1:]
            sold[product] = sold.get(product, 0) + amount
        else:
            refused += 1
    print(f"keys {len(stock)} left {sum(stock.values())} refused {refused}")
    checksum = 0
    for product in sorted(sold):
        checksum = (checksum * 31 + sold[product] * len(product)) % 1000000007
    print(f"products {len(sold)} sold {sum(sold.values())} checksum {checksum}")


if __name__ == "__main__":
    main()
