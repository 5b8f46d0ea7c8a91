"""Write payments.csv: simulated card payments, scored for fraud. Usage: python3 simulate_payments.py"""

import csv
import math
import random
from pathlib import Path

PAYMENTS_A_MONTH = 1_500
MONTHS = 12
DEVELOPMENT_MONTHS = 4
# From this month on, more payments come through the app.
APP_LAUNCH = 8


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def payment(month: int, draw: random.Random) -> list[str]:
    """The model stays right throughout; only the mix of payments changes. The last month has no outcomes yet."""
    in_app = draw.random() < (0.7 if month >= APP_LAUNCH else 0.15)
    amount = draw.lognormvariate(3.5, 0.9)
    card_age = draw.randint(1, 120)
    log_odds = -4.3 + 1.5 * in_app + 0.6 * (math.log(amount) - 3.5) - 0.008 * (card_age - 60) + draw.gauss(0, 1.1)
    fraud = draw.random() < chance(log_odds)
    return [
        f"2025-{month:02}",
        "development" if month <= DEVELOPMENT_MONTHS else "live",
        "app" if in_app else draw.choice(["shop", "web"]),
        f"{amount:.0f}",
        str(card_age),
        f"{chance(log_odds):.4f}",
        "" if month == MONTHS else str(int(fraud)),
    ]


def main() -> None:
    draw = random.Random(11)
    with (Path(__file__).parent / "payments.csv").open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["month", "sample", "channel", "amount", "card_age", "score", "fraud"])
        for month in range(1, MONTHS + 1):
            table.writerows(payment(month, draw) for _ in range(PAYMENTS_A_MONTH))


if __name__ == "__main__":
    main()
