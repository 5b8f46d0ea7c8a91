"""Seeded score files for the benchmark. About 8% of the rows are positive."""

import gzip
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

SEED = 11


def scored(rows: int) -> pl.DataFrame:
    """An id, an outcome, and a probability at full precision."""
    draw = np.random.default_rng(SEED)
    score = 1 / (1 + np.exp(3.0 - 1.2 * draw.standard_normal(rows)))
    return pl.DataFrame({"id": np.arange(rows), "outcome": draw.binomial(1, score).astype(np.int8), "score": score})


def rounded(rows: int) -> pl.DataFrame:
    return scored(rows).with_columns(pl.col("score").round(6))


def wide(rows: int) -> pl.DataFrame:
    """Fifteen columns, of which three hold text that needs quotes."""
    draw = np.random.default_rng(SEED + 1)
    notes = pl.Series(["called back", "Smith, J.", 'asked for "gold"', "Zürich"])
    texts = [notes.gather(draw.integers(len(notes), size=rows)).alias(f"note{n}") for n in range(3)]
    numbers = [pl.Series(f"input{n}", draw.gamma(9, 11, rows).round(2)) for n in range(9)]
    return scored(rows).with_columns(texts + numbers)


def with_role(name: str) -> Callable[[int], pl.DataFrame]:
    """The scored rows with the columns that one feature needs."""

    def frame(rows: int) -> pl.DataFrame:
        draw, base = np.random.default_rng(SEED + 2), scored(rows)
        if name == "models":
            blurred = [base["score"] * draw.lognormal(0, 0.2 * n, rows) for n in range(1, 5)]
            return base.with_columns(score.alias(f"score{n}") for n, score in enumerate(blurred, 2))
        if name == "weight":
            return base.with_columns(weight=pl.Series(draw.uniform(0.5, 4, rows).round(3)))
        names = {
            "region": [f"region {n}" for n in range(50)],
            "month": [f"{2024 + n // 12}-{n % 12 + 1:02}" for n in range(24)],
            "mailed": ["yes", "no"],
        }[name]
        return base.with_columns(pl.Series(name, names).gather(draw.integers(len(names), size=rows)))

    return frame


def two_years(rows: int) -> pl.DataFrame:
    """The same ids in two samples, with a grade and two inputs."""
    draw, base = np.random.default_rng(SEED + 3), scored(rows)
    return base.with_columns(
        id=pl.col("id") // 2,
        year=pl.col("id") % 2 + 2025,
        grade=(pl.col("score").sqrt() * 10).cast(pl.Int8),
        income=pl.Series(draw.gamma(9, 11, rows).round(2)),
        channel=pl.Series(["app", "shop", "web"]).gather(draw.integers(3, size=rows)),
    )


def with_blanks(rows: int) -> pl.DataFrame:
    """A tenth of the outcomes are not known."""
    return scored(rows).with_columns(outcome=pl.when(pl.col("id") % 10 > 0).then("outcome"))


def two_offers(rows: int) -> pl.DataFrame:
    draw = np.random.default_rng(SEED + 5)
    arms = pl.Series(["none", "a", "b"]).gather(draw.integers(3, size=rows))
    return scored(rows).with_columns(offer=arms, score2=pl.Series(draw.random(rows)))


def three_classes(rows: int) -> pl.DataFrame:
    draw = np.random.default_rng(SEED + 4)
    chances = draw.dirichlet([1, 2, 4], rows)
    outcome = (draw.random((rows, 1)) > chances.cumsum(axis=1)[:, :2]).sum(axis=1)
    return pl.DataFrame({"outcome": outcome, **{str(n): chances[:, n].round(6) for n in range(3)}})


SHAPES: dict[str, Callable[[int], pl.DataFrame]] = {
    "plain": scored,
    "rounded": rounded,
    "wide": wide,
    "years": two_years,
    "blanks": with_blanks,
    "offers": two_offers,
    "classes": three_classes,
    "balanced": lambda rows: scored(rows).with_columns(outcome=(pl.col("id") % 2).cast(pl.Int8)),
    "scores": lambda rows: scored(rows).drop("outcome"),
    "outcomes": lambda rows: scored(rows).drop("score").sample(fraction=1, shuffle=True, seed=SEED),
    **{name: with_role(name) for name in ["models", "weight", "region", "month", "mailed"]},
}


def file(folder: Path, shape: str, rows: int, ending: str = "csv") -> Path:
    """The file of this shape, which is written on first use."""
    path, draft = folder / f"{shape}-{rows}.{ending}", folder / f"draft.{ending}"
    if path.exists():
        return path
    if ending == "csv.gz":
        with file(folder, shape, rows).open("rb") as plain, gzip.open(draft, "wb", compresslevel=4) as packed:
            shutil.copyfileobj(plain, packed)
    elif ending == "csv":
        SHAPES[shape](rows).write_csv(draft)
    elif ending == "parquet":
        SHAPES[shape](rows).write_parquet(draft)
    else:
        SHAPES[shape](rows).write_excel(draft)
    return draft.rename(path)
