"""Time a whole report from a frame, beside AUC, KS and deciles in Polars. Needs the wheel, built with --release."""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial

import data
import liftreport
from peers import in_polars

RUNS = 7


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """On the clock, and of all processors together."""
    start, start_of_cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - start, time.process_time() - start_of_cpu


def report_on(frame: liftreport.Frame) -> float:
    report = liftreport.build(frame, outcome="outcome", models=["score"])
    with tempfile.TemporaryDirectory() as folder:
        report.save(folder)
    return float(report.results["evaluations"][0]["auc"]["value"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    frame = data.scored(parser.parse_args().rows)
    if abs(report_on(frame) - in_polars(frame).auc) > 1e-7:
        raise SystemExit("Polars and liftreport find different AUCs")
    # An id that is sorted along would slow Polars down.
    frame = frame.drop("id")
    works: dict[str, Callable[[], object]] = {
        "Polars: AUC, KS and deciles": partial(in_polars, frame),
        "liftreport, from Polars": partial(report_on, frame),
        "liftreport, from pandas": partial(report_on, frame.to_pandas()),
    }
    # In turns, so that a busy moment does not fall on one alone.
    rounds = [[seconds(work) for work in works.values()] for _ in range(RUNS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    print(f"| {frame.height:,} rows | Time | Processor time | Time ÷ Polars' |\n|---|---:|---:|---:|")
    for label, (clock, cpu) in zip(works, best, strict=True):
        print(f"| {label} | {clock:.3f} s | {cpu:.3f} s | {clock / best[0][0]:.2f} |")


if __name__ == "__main__":
    main()
