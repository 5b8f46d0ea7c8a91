"""The reports under test: every example, and some that are awkward to lay out."""

import csv
import json
import math
import random
from pathlib import Path
from typing import Any

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = {spec.parent.name: spec for spec in sorted(ROOT.glob("examples/*/report.yaml"))}
CLASSIFICATION = "CONFIDENTIAL"
MARKUP = '#read("x") *b* $m$ @r <w:b/> & {{ 1 }} ]'
# Widths, with the smallest text allowed: phones, the narrowest screen with two charts to a row, and a desktop.
SCREENS = [(320, 8.5), (375, 10), (680, 9), (1280, 11)]

LONG_NAMES = [
    "gradient_boosted_trees_with_bureau_and_transaction_features_v12_final",
    "gradient_boosted_trees_with_bureau_and_transaction_features_v13_final",
    "THE WIDEST POSSIBLE WORDMARK OF MANY WWW MMM CAPITALS",
]
JAPANESE_NAMES = ["勾配ブースティング決定木（二〇二四年度・全変数版）", "ロジスティック回帰"]
SEGMENTS = ["North", "South-east, with the outlying islands and overseas territories", "東京都および周辺の三県"]
NOTES = """\
#### A heading

3. One, with `code` and [a link](https://example.org/?a="b"&c)
   - nested
4. [The summary](#summary)

> Quoted

| left | [right](#lift) |
|---|--:|
| a | 1 |

---

    a block of code
"""
LOGO = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 30"><rect width="120" height="30" fill="#8a1538"/></svg>'
)


def models(names: list[str], **options: bool) -> list[dict[str, Any]]:
    return [{"column": f"s{index}", "name": name, **options} for index, name in enumerate(names)]


AWKWARD: dict[str, dict[str, Any]] = {
    "eight-models": {
        "models": models([f"Candidate {letter}" for letter in "ABCDEFGH"], probability=True),
        "segments": ["region"],
        "period": "month",
        "accent": "#ffe600",
    },
    "long-names": {
        "title": "A title that runs on " * 6 + "W" * 40,
        "sources": [{"path": "scores.csv", "split_by": "region"}],
        "models": models(LONG_NAMES),
        "terms": {"rows": "current account holders of long standing", "positives": "early repayers of mortgages"},
        "depths": [0.01, 0.02, 0.05, 0.1, 0.2, 0.3],
        "accent": "#000022",
    },
    "japanese": {
        "language": "ja",
        "title": "解約予測モデルの検証報告書",
        "logo": "logo.png",
        "models": models(JAPANESE_NAMES, probability=True),
        "segments": ["region"],
        "period": "month",
        "campaign": {"cost": 300, "value": 2500, "population": 40_000_000, "currency": "円"},
    },
    "markup": {
        "title": MARKUP,
        "models": models([MARKUP]),
        "logo": "logo.svg",
        "document": {"classification": MARKUP, "owner": MARKUP},
        "notes": {"lift": NOTES},
    },
    "many-bins": {
        "models": models(["score"]),
        "bins": 100,
        "segments": ["branch"],
        "document": {"classification": CLASSIFICATION, "owner": "Retail risk", "sign_off": ["Validator", "Owner"]},
    },
}
NAMES = [*EXAMPLES, *AWKWARD]


def write_scores(path: Path) -> None:
    """Eight simulated scores, from sharp to nearly useless."""
    chance = random.Random(1)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["outcome", "region", "branch", "month", *(f"s{index}" for index in range(8))])
        for row in range(4000):
            risk = chance.gauss(-2, 1.5)
            outcome = int(chance.random() < logistic(risk))
            scores = [round(logistic(risk + chance.gauss(0, 0.2 + 0.5 * index)), 6) for index in range(8)]
            month = f"{2023 + row % 14 // 12}-{row % 14 % 12 + 1:02}"
            writer.writerow([outcome, chance.choice(SEGMENTS), f"Branch {row % 41}", month, *scores])


def logistic(value: float) -> float:
    return 1 / (1 + math.exp(-value))


def spec_of(name: str, folder: Path) -> Path:
    """An example's spec, or an awkward one that is written to `folder` with its data."""
    if name in EXAMPLES:
        return EXAMPLES[name]
    write_scores(folder / "scores.csv")
    (folder / "logo.svg").write_text(LOGO, encoding="utf-8")
    Image.new("RGB", (240, 60), "#8a1538").save(folder / "logo.png")
    spec = {"sources": ["scores.csv"], "outcome": "outcome", **AWKWARD[name]}
    path = folder / "report.yaml"
    path.write_text(json.dumps(spec, ensure_ascii=False), encoding="utf-8")
    return path
