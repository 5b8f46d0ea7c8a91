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


STAGES = ["before", "during", "after"]


def test_an_ordered_categorical_orders_periods_and_segments() -> None:
    frame = pd.DataFrame(customers())
    frame["stage"] = pd.Categorical.from_codes(np.arange(len(frame)) % 3, STAGES, ordered=True)
    assert liftreport.build(frame, period="stage", **PLAIN).results["timeline"] == STAGES
    groups = liftreport.build(frame, segments="stage", **PLAIN).results["evaluations"][0]["groups"]
    assert [group["group"] for group in groups] == STAGES
    with pytest.raises(liftreport.Error, match="do not say which is the latest"):
        liftreport.build(frame.astype({"stage": str}), period="stage", **PLAIN)


def test_series_that_pandas_would_pair_in_another_way_are_refused() -> None:
    churn = pd.Series([1, 0, 1, 0], index=[3, 0, 2, 1])
    score = pd.Series([0.9, 0.2, 0.8, 0.1], index=churn.index)
    for other in [score.sort_index(), score.reset_index(drop=True), score.set_axis([5, 6, 7, 9])]:
        with pytest.raises(liftreport.Error, match="different indexes"):
            liftreport.build({"churn": churn, "score": other}, **PLAIN)
    part_of_a_frame = churn.set_axis([30, 0, 20, 11])
    report = liftreport.build({"churn": part_of_a_frame, "score": score.reset_index(drop=True)}, **PLAIN)
    assert report.results["evaluations"][0]["auc"]["value"] == 1


def test_the_output_of_a_neural_network_is_a_column() -> None:
    score = np.array([[0.9], [0.2], [0.8], [0.1]], dtype="float16")
    report = liftreport.build({"churn": [1, 0, 1, 0], "score": score}, **PLAIN)
    assert report.results["evaluations"][0]["auc"]["value"] == 1


def test_a_file_is_no_folder_and_values_are_no_name() -> None:
    with pytest.raises(liftreport.Error, match="format `pptx`"):
        liftreport.build(FOUR_ROWS, **PLAIN).save("deck.pptx")
    with pytest.raises(TypeError, match="names a column"):
        liftreport.build(FOUR_ROWS, outcome=np.array([1, 0, 1, 0]), models="score")
    with pytest.raises(liftreport.Error, match='did you mean "outcome"'):
        liftreport.build(FOUR_ROWS, target="churn", models="score")


def test_select_gives_positions_in_the_list_and_writes_it() -> None:
    past = pd.DataFrame({"id": [1, 2], "score": [0.9, 0.1], "churn": [1, 0]})
    new = pd.DataFrame({"id": [7, 8, 9, 6], "score": [0.6, None, 0.2, 0.7]}, index=[40, 30, 20, 10])
    keys: dict[str, Any] = {"sources": ["past", {"path": "new", "unlabelled": True}], "id": "id", **PLAIN}
    chosen = liftreport.select({"past": past, "new": new}, decision={"cutoff": 0.5}, **keys)
    assert (chosen.rows, chosen.offers, chosen.control_rows) == ([3, 0], [None, None], [])
    chosen.save("list.csv")
    assert pd.read_csv("list.csv").query("selected == 1")["id"].tolist() == [6, 7]
    halved = liftreport.select({"past": past, "new": new}, decision={"cutoff": 0.5}, control=0.5, **keys)
    assert (len(halved.rows), sorted(halved.rows + halved.control_rows)) == (1, [0, 3])
