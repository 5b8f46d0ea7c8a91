"""Polars and PyArrow. What each must give is what the command finds in a CSV or Parquet file."""

import datetime
from collections.abc import Callable
from typing import Any

import liftreport
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from common import FOUR_ROWS, FULL, PLAIN, customers, figures, figures_of_csv, figures_of_file


def in_chunks() -> pa.Table:
    """Each chunk starts inside its array, and has categories of its own."""
    whole = pa.table(customers())
    parts = [whole.slice(start, 75) for start in range(0, len(whole), 75)]
    place = whole.schema.get_field_index("region")
    return pa.concat_tables(part.set_column(place, "region", part["region"].dictionary_encode()) for part in parts)


def polars_with(**types: Any) -> pl.DataFrame:
    return pl.DataFrame(customers()).with_columns(pl.col(name).cast(kind) for name, kind in types.items())


def at_three(zone: str | None) -> pl.DataFrame:
    times = pl.col("day").cast(pl.Datetime("ns")) + datetime.timedelta(hours=3)
    return polars_with().with_columns(times.dt.replace_time_zone(zone))


FRAMES: dict[str, Callable[[], Any]] = {
    "Polars": polars_with,
    "narrow": lambda: polars_with(score=pl.Float32, id=pl.UInt64, grade=pl.Int16, weight=pl.Decimal(6, 2)),
    "categorical": lambda: polars_with(region=pl.Categorical),
    "enum": lambda: polars_with(region=pl.Enum(["unused", "north", "Zürich", "東京"])),
    "objects": lambda: polars_with().with_columns(day=pl.Series(customers()["day"], dtype=pl.Object)),
    "times": lambda: at_three(None),
    "times in UTC": lambda: at_three("UTC"),
    "times in Tokyo": lambda: at_three("Asia/Tokyo"),
    "table": lambda: pa.table(customers()),
    "batch": lambda: pa.record_batch(customers()),
    "chunks": in_chunks,
    "series": lambda: polars_with().to_dict(),
    "pandas on Arrow": lambda: in_chunks().to_pandas(types_mapper=pd.ArrowDtype),
}


@pytest.mark.parametrize("kind", FRAMES)
def test_each_frame_gives_the_figures_of_a_file(kind: str) -> None:
    frame = FRAMES[kind]()
    report = liftreport.build(frame, **FULL)
    assert figures(report.results) == figures_of_csv(customers(), FULL)
    report.save("out")
    assert liftreport.verify("out", frame)


@pytest.mark.parametrize("kind", [pa.list_(pa.float32()), pa.large_list(pa.float64()), pa.list_(pa.float64(), 2)])
def test_lists_of_probabilities_are_read_as_from_parquet(kind: pa.DataType) -> None:
    columns = customers()
    chances = pa.array([[1 - score, score] if score else [None, None] for score in columns["score"]], kind)
    table = pa.table({"churn": columns["churn"], "chances": chances})
    spec = {"outcome": "churn", "models": {"column": "chances", "element": 2}, "cutoffs": 0.7}
    pq.write_table(table, "data")
    assert figures(liftreport.build(table, **spec).results) == figures_of_file(spec)


def test_numbers_and_texts_have_one_fingerprint_in_every_library() -> None:
    spec = {**FULL, "period": None}
    liftreport.build(pd.DataFrame(customers()), **spec).save("out")
    for frame in (customers(), polars_with(score=pl.Float32), in_chunks()):
        assert liftreport.verify("out", frame)


def test_a_fault_is_found_in_a_later_chunk() -> None:
    table = pa.table({**FOUR_ROWS, "score": pa.chunked_array([["0.9", "0.6"], ["0.4", "low"]])})
    with pytest.raises(liftreport.Error, match='"low"') as raised:
        liftreport.build(table, **PLAIN)
    assert raised.value.diagnostics[0].part == "index 3"


def test_a_type_that_cannot_be_read_matters_only_in_use() -> None:
    frame = pl.DataFrame({**FOUR_ROWS, "nested": [{"a": 1}] * 4, "nothing": None})
    assert liftreport.build(frame, **PLAIN).results["evaluations"][0]["auc"]["value"] == 3 / 4
    with pytest.raises(liftreport.Error, match='cannot read column "nested": its type is Struct'):
        liftreport.build(frame, segments="nested", **PLAIN)
    with pytest.raises(liftreport.Error, match="nothing"):
        liftreport.build(frame, outcome="churn", models="nothing")
    with pytest.raises(TypeError, match="collect"):
        liftreport.build(frame.lazy(), **PLAIN)


def test_an_enum_orders_the_periods() -> None:
    stages = ["before", "during", "after"]
    stage = pl.Series(["after", "before", "during", "after"], dtype=pl.Enum(stages))
    frame = pl.DataFrame({"score": [0.9, 0.1, 0.8, 0.2], "churn": [1, 0, 1, 0], "stage": stage})
    for given in [frame, frame.to_arrow()]:
        assert liftreport.build(given, outcome="churn", models="score", period="stage").results["timeline"] == stages
