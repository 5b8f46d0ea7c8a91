"""Write test.csv and next.csv: a simulated test of two offers, and the customers to choose from.

Usage: python3 simulate_offers.py
"""

import csv
import random
from pathlib import Path

TESTED = 15_000
TO_CHOOSE_FROM = 5_000
WITHOUT_AN_OFFER = 0.06


def uplifts(draw: random.Random) -> dict[str, float]:
    """A discount moves those who mind the price, and free shipping those who live far away."""
    return {"discount": 0.24 * draw.random() ** 2 - 0.01, "shipping": 0.16 * draw.random() ** 2 - 0.01}


def scores(effects: dict[str, float], draw: random.Random) -> list[str]:
    """Each model sees its offer's effect through noise, as a fitted one would."""
    return [f"{effect + draw.gauss(0, 0.015):.3f}" for effect in effects.values()]


def main() -> None:
    draw = random.Random(3)
    folder = Path(__file__).parent
    with (folder / "test.csv").open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["customer", "offer", "bought", "discount_score", "shipping_score"])
        for number in range(1, TESTED + 1):
            effects = uplifts(draw)
            offer = draw.choice(["none", *effects])
            bought = draw.random() < WITHOUT_AN_OFFER + effects.get(offer, 0)
            table.writerow([number, offer, int(bought), *scores(effects, draw)])
    with (folder / "next.csv").open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["customer", "discount_score", "shipping_score"])
        for number in range(TESTED + 1, TESTED + TO_CHOOSE_FROM + 1):
            table.writerow([number, *scores(uplifts(draw), draw)])


if __name__ == "__main__":
    main()
