"""AUC, KS and positives per decile in each peer, from opening the file to the answer."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import duckdb
import polars as pl
from rapidstats import metrics


class Answer(NamedTuple):
    auc: float
    ks: float
    deciles: list[int]


def load(path: Path) -> pl.DataFrame:
    wanted = ["outcome", "score"]
    if path.suffix == ".xlsx":
        return pl.read_excel(path, columns=wanted)
    if path.suffix == ".parquet":
        return pl.read_parquet(path, columns=wanted)
    return pl.read_csv(path, columns=wanted, schema_overrides={"outcome": pl.Int8, "score": pl.Float64})


def best_first(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.sort("score", descending=True).with_columns(found=pl.col("outcome").cast(pl.UInt32).cum_sum())


def per_decile(ordered: pl.DataFrame) -> list[int]:
    return ordered["found"].gather([(ordered.height - 1) * tenth // 10 for tenth in range(1, 11)]).to_list()


def with_polars(path: Path) -> Answer:
    return in_polars(load(path))


def in_polars(frame: pl.DataFrame) -> Answer:
    ordered = best_first(frame)
    positives = ordered["found"][-1]
    gain = pl.col("found") / positives
    false_rate = (pl.col("index") + 1 - pl.col("found")) / (ordered.height - positives)
    ends_of_ties = ordered.lazy().with_row_index().filter((pl.col("score").diff(-1) != 0).fill_null(True))
    points = ends_of_ties.select(gain=gain, rate=false_rate)
    width = pl.col("rate") - pl.col("rate").shift(fill_value=0)
    height = (pl.col("gain") + pl.col("gain").shift(fill_value=0)) / 2
    auc, ks = points.select(auc=width.dot(height), ks=(pl.col("gain") - pl.col("rate")).abs().max()).collect().row(0)
    return Answer(auc, ks, per_decile(ordered))


def with_rapidstats(path: Path) -> Answer:
    frame = load(path)
    truth = frame["outcome"] == 1
    auc, ks = metrics.roc_auc(truth, frame["score"]), metrics.max_ks(truth, frame["score"])
    return Answer(auc, ks, per_decile(best_first(frame)))


def with_duckdb(path: Path) -> Answer:
    query = """
        with scores as (
            select score, sum(outcome)::bigint as hits, (count(*) - sum(outcome))::bigint as misses
            from query_table($path) group by all
        ), running as materialized (
            select hits, misses, sum(hits) over better::bigint as found, sum(misses) over better::bigint as wrong
            from scores window better as (order by score desc rows unbounded preceding)
        ), whole as (select max(found) as positives, max(wrong) as negatives from running)
        select sum(misses * (found - hits / 2) / positives / negatives),
            max(abs(found / positives - wrong / negatives)), max(found)
        from running, whole group by (found + wrong - 1) * 10 // (positives + negatives) order by 3
    """
    engine = duckdb.connect()
    engine.execute("set enable_progress_bar = false")
    areas, gaps, found = zip(*engine.execute(query, {"path": str(path)}).fetchall(), strict=True)
    return Answer(sum(areas), max(gaps), list(found))


PEERS: dict[str, Callable[[Path], Answer]] = {
    "Polars": with_polars,
    "DuckDB": with_duckdb,
    "rapidstats": with_rapidstats,
}
