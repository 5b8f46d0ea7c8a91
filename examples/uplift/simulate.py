"""Write mailing.csv: a simulated e-mail test with a control group. Usage: python3 simulate.py"""

import csv
import math
import random
from pathlib import Path

CUSTOMERS = 20_000


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def customer(number: int, draw: random.Random) -> list[str]:
    """Loyalty makes a purchase likely with or without the e-mail; openness decides what the e-mail adds."""
    loyalty, openness = draw.gauss(0, 1), draw.gauss(0, 1)
    mailed = draw.random() < 0.5
    log_odds = -2.4 + 0.8 * loyalty + mailed * (0.35 + 0.55 * openness - 0.25 * loyalty)
    bought = draw.random() < chance(log_odds)
    # The two models see each trait through noise, as fitted models would.
    seen_loyalty, seen_openness = 0.8 * loyalty + draw.gauss(0, 0.4), 0.7 * openness + draw.gauss(0, 0.45)
    if_left_alone = chance(-2.4 + 0.8 * seen_loyalty)
    if_mailed = chance(-2.05 + 0.55 * seen_loyalty + 0.55 * seen_openness)
    scores = [f"{if_mailed - if_left_alone:.5f}", f"{if_left_alone:.5f}"]
    return [str(number), "yes" if mailed else "no", "yes" if bought else "no", *scores]


def main() -> None:
    draw = random.Random(7)
    with (Path(__file__).parent / "mailing.csv").open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["customer", "mailed", "bought", "uplift_score", "purchase_score"])
        table.writerows(customer(number, draw) for number in range(1, CUSTOMERS + 1))


if __name__ == "__main__":
    main()
