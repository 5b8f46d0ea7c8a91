"""Write spring.xlsx and autumn.csv: a simulated catalogue mailing, and the customers for the next one.

Usage: python3 simulate_catalogue.py (needs xlsxwriter)
"""

import csv
import datetime
import math
import random
from pathlib import Path

import xlsxwriter  # type: ignore[import-untyped]

MAILED = 8_000
TO_CHOOSE_FROM = 12_000
REGIONS = ["North", "East", "South", "West"]


def score(mean: float, draw: random.Random) -> float:
    """The chance of an order."""
    return round(1 / (1 + math.exp(-draw.gauss(mean, 1))), 4)


def amounts(draw: random.Random) -> list[float | None]:
    """One buyer's lines: some order twice, some get a refund, and now and then an amount is missing."""
    first = round(draw.lognormvariate(4.2, 0.45), 2)
    lines: list[float | None] = [None if draw.random() < 0.008 else first]
    if draw.random() < 0.15:
        lines.append(round(draw.lognormvariate(3.8, 0.45), 2))
    if lines[0] and draw.random() < 0.08:
        lines.append(-round(first / 2, 2))
    return lines


def write_spring(path: Path, draw: random.Random) -> None:
    with xlsxwriter.Workbook(path) as book:
        book.set_properties({"created": datetime.date(2000, 1, 1)})
        mailed = book.add_worksheet("Mailed")
        orders = book.add_worksheet("Orders")
        mailed.write_row(0, 0, ["customer", "propensity"])
        orders.write_row(0, 0, ["customer", "revenue"])
        lines = 0
        for number in range(1, MAILED + 1):
            customer = f"{number:06}"
            chance = score(-3.0, draw)
            mailed.write_row(number, 0, [customer, chance])
            if draw.random() < chance:
                for amount in amounts(draw):
                    lines += 1
                    orders.write_row(lines, 0, [customer, amount])


def write_autumn(path: Path, draw: random.Random) -> None:
    with path.open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["customer", "propensity", "region"])
        for number in range(1, TO_CHOOSE_FROM + 1):
            table.writerow([f"{number:06}", score(-3.15, draw), draw.choice(REGIONS)])


def main() -> None:
    draw = random.Random(11)
    write_spring(Path(__file__).parent / "spring.xlsx", draw)
    write_autumn(Path(__file__).parent / "autumn.csv", draw)


if __name__ == "__main__":
    main()
