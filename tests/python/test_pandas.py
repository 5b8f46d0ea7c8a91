"""pandas and numpy, with or without PyArrow. What each must give is what the command finds in a CSV file."""

from typing import Any

import liftreport
import numpy as np
import pandas as pd
import pytest
from common import FOUR_ROWS, FULL, PLAIN, customers, figures, figures_of_csv

TYPES: dict[str, dict[str, Any]] = {
    "inferred": {},
    "objects": dict.fromkeys(customers(), "object"),
    "nullable": {"score": "Float64", "churn": "boolean", "grade": "Int16", "id": "UInt64", "region": "string"},
    "narrow": {"score": "float32", "weight": "Float32", "id": "uint16"},
    "categories": dict.fromkeys(["churn", "region", "grade", "day", "score"], "category"),
    "sparse": {"score": pd.SparseDtype("float32")},
}


@pytest.mark.parametrize("types", TYPES)
def test_each_type_gives_the_figures_of_a_file(types: str) -> None:
    frame = pd.DataFrame(customers()).astype(TYPES[types])
    report = liftreport.build(frame, **FULL)
    assert figures(report.results) == figures_of_csv(customers(), FULL)
    report.save("out")
    assert liftreport.verify("out", frame)


@pytest.mark.parametrize("zone", [None, "UTC", "Asia/Tokyo"])
def test_a_time_counts_on_the_day_that_its_clock_shows(zone: str | None) -> None:
    frame = pd.DataFrame(customers())
    frame["day"] = (pd.to_datetime(frame["day"]) + pd.Timedelta(hours=3)).dt.tz_localize(zone)
    assert figures(liftreport.build(frame, **FULL).results) == figures_of_csv(customers(), FULL)


@pytest.mark.parametrize("blank", [pd.NA, pd.NaT, np.nan, np.float32("nan"), np.datetime64("NaT")])
def test_each_mark_for_no_value_is_a_blank_among_objects(blank: object) -> None:
    columns = {name: [blank if value is None else value for value in values] for name, values in customers().items()}
    frame = pd.DataFrame(columns, dtype=object)
    assert figures(liftreport.build(frame, **FULL).results) == figures_of_csv(customers(), FULL)


def test_periods_are_months() -> None:
    columns = customers()
    frame = pd.DataFrame(columns)
    frame["day"] = pd.to_datetime(frame["day"]).dt.to_period("M")
    columns["day"] = [day and f"{day:%Y-%m}" for day in columns["day"]]
    assert figures(liftreport.build(frame, **FULL).results) == figures_of_csv(columns, FULL)


def test_a_named_index_is_a_column_and_a_slice_is_its_rows() -> None:
    frame = pd.DataFrame(customers()).set_index(["id", "region"]).iloc[::-2]
    columns = {name: values[::-2] for name, values in customers().items()}
    assert figures(liftreport.build(frame, **FULL).results) == figures_of_csv(columns, FULL)


def test_numpy_arrays_in_any_layout() -> None:
    columns = customers()
    arrays = {
        "id": np.array(columns["id"], dtype=">i4"),
        "weight": np.array([columns["weight"]] * 2).T.copy()[:, 1],
        "score": np.ma.masked_equal(np.array([score or -1 for score in columns["score"]], dtype="float32"), -1),
        "churn": np.array(columns["churn"], dtype=object),
        "region": np.array([region or "" for region in columns["region"]]),
        "grade": np.array(columns["grade"], dtype=float),
        "day": np.array(columns["day"], dtype="datetime64[D]"),
    }
    spec = {**FULL, "cutoffs": np.array([0.7]), "segments": pd.Index(FULL["segments"])}
    assert figures(liftreport.build(arrays, **spec).results) == figures_of_csv(columns, FULL)


def test_a_matrix_of_probabilities_is_a_list_in_each_row() -> None:
    scores = np.array(FOUR_ROWS["score"])
    arrays = {"churn": np.array(FOUR_ROWS["churn"]), "chances": np.column_stack([1 - scores, scores])}
    report = liftreport.build(arrays, outcome="churn", models={"column": "chances", "element": 2})
    assert report.results["evaluations"][0]["auc"]["value"] == 3 / 4


def test_a_name_that_stands_twice_and_a_frame_without_rows_are_refused() -> None:
    frame = pd.DataFrame(FOUR_ROWS)
    with pytest.raises(liftreport.Error, match='"score"'):
        liftreport.build(frame[["score", "score", "churn"]], **PLAIN)
    with pytest.raises(liftreport.Error, match="no rows"):
        liftreport.build(frame.iloc[:0], **PLAIN)
