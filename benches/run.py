"""Time liftreport beside its peers, and feature by feature. Prints Markdown tables. Needs GNU time."""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import data
from peers import PEERS

RUNS = 3
MILLION = 1_000_000


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Bench:
    binary: Path
    folder: Path

    def run(self, *arguments: str) -> Cost:
        """The best of several runs of the whole process."""
        costs = []
        # Data that is still on its way to the disk would slow a command that writes much.
        os.sync()
        for _ in range(RUNS):
            for written in ["drafted.yaml", "list.csv"]:
                (self.folder / written).unlink(missing_ok=True)
            if arguments[0] == "build":
                shutil.rmtree(self.folder / "bench", ignore_errors=True)
            start = time.perf_counter()
            command = ["time", "--format=%M", str(self.binary), *arguments]
            done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True)
            costs.append(Cost(time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024))
        return min(costs)

    def build(self, file: Path, **spec: object) -> Cost:
        whole = {"sources": [file.name], "outcome": "outcome", "models": ["score"], **spec}
        (self.folder / "bench.yaml").write_text(json.dumps(whole))
        return self.run("build", "bench.yaml")

    def against_peers(self) -> None:
        print(f"| Input | liftreport | Memory | {' | '.join(PEERS)} | Fastest peer ÷ liftreport |\n|---|{'---:|' * 6}")
        for label, shape, rows, ending in [
            ("10M rows, CSV, full precision", "plain", 10 * MILLION, "csv"),
            ("1M rows, the same", "plain", MILLION, "csv"),
            ("10M rows, Parquet", "plain", 10 * MILLION, "parquet"),
            ("10M rows, CSV, six decimals", "rounded", 10 * MILLION, "csv"),
            ("3M rows, 15 columns with quoted text", "wide", 3 * MILLION, "csv"),
            ("500,000 rows, xlsx", "plain", MILLION // 2, "xlsx"),
        ]:
            file = data.file(self.folder, shape, rows, ending)
            ours = self.build(file)
            auc = json.loads((self.folder / "bench/results.json").read_text("utf-8"))["evaluations"][0]["auc"]["value"]
            times = {name: time_peer(name, file, auc) for name in PEERS if ending != "xlsx" or name == "Polars"}
            cells = " | ".join(f"{times[name]:.2f} s" if name in times else "–" for name in PEERS)
            ratio = min(times.values()) / ours.seconds
            print(f"| {label} | {ours.seconds:.3f} s | {ours.megabytes:.0f} MB | {cells} | {ratio:.1f} |", flush=True)

    def features(self, rows: int) -> None:
        def file(shape: str = "plain", ending: str = "csv") -> Path:
            return data.file(self.folder, shape, rows, ending)

        def show(label: str, cost: Cost, models: int = 1) -> None:
            relative = cost.seconds / plain.seconds / models
            print(f"| {label} | {cost.seconds:.3f} s | {cost.megabytes:.0f} MB | {relative:.1f} |", flush=True)

        print(f"| {rows:,} rows | Time | Memory | Against a plain build, per model |\n|---|---:|---:|---:|")
        plain, campaign = self.build(file()), {"cost": 1, "value": 12}
        show("Plain build, HTML and Markdown", plain)
        show("`verify`", self.run("verify", "bench"))
        show("`init`", self.run("init", file().name, "--spec", "drafted.yaml"))
        show("Half of the rows positive", self.build(file("balanced")))
        show("A tenth of the outcomes blank", self.build(file("blanks")))
        show("`probability`", self.build(file(), models=[{"column": "score", "probability": True}]))
        show(
            "Five models with paired tests",
            self.build(file("models"), models=["score", *[f"score{n}" for n in range(2, 6)]]),
            5,
        )
        show("`weight`", self.build(file("weight"), weight="weight"))
        show("50 segments", self.build(file("region"), segments="region"))
        show("24 periods", self.build(file("month"), period="month"))
        show("`id`", self.build(file(), id="id"))
        joined = {"path": file("scores").name, "join": {"path": file("outcomes").name, "on": "id"}}
        show("`join`, on shuffled keys", self.build(file(), sources=[joined]))
        show("`campaign`", self.build(file(), campaign=campaign))
        past = {"path": data.file(self.folder, "plain", max(rows // 100, 1000), "csv").name}
        self.build(
            file(), sources=[past, {"path": file("scores").name, "unlabelled": True}], id="id", campaign=campaign
        )
        show("`select`, by a sample of a hundredth", self.run("select", "bench.yaml", "--out", "list.csv"))
        show("`treatment`", self.build(file("mailed"), treatment="mailed"))
        show("`treatment` and `campaign`", self.build(file("mailed"), treatment="mailed", campaign=campaign))
        offers = [{"column": "score", "offer": "a"}, {"column": "score2", "offer": "b"}]
        arms = {"column": "offer", "control": "none"}
        show("Two offers", self.build(file("offers"), models=offers, treatment=arms, campaign=campaign), 2)
        show("`decision` by costs", self.build(file(), decision={"costs": {"miss": 9, "false_alarm": 1}}))
        show("`decision` and `protected`", self.build(file("mailed"), decision={"depth": 0.1}, protected="mailed"))
        years = [{"path": file("years").name, "split_by": "year"}]
        show("Two samples", self.build(file(), sources=years))
        show("The same, with a numeric input", self.build(file(), sources=years, features="income"))
        show("The same, with a text input", self.build(file(), sources=years, features="channel"))
        graded = [{"column": "score", "grade": "grade"}]
        show("The same, with grade migration", self.build(file(), sources=years, models=graded, id="id"))
        show("Three classes, each as a model", self.build(file("classes"), models=[{"classes": ["0", "1", "2"]}]), 3)
        show("gzip", self.build(file(ending="csv.gz")))
        for ending in ["xlsx", "docx", "pptx", "pdf"]:
            show(f"`--format {ending}`", self.build(file(), formats=ending))
        show("`--format csv`, a line per distinct score", self.build(file(), formats="csv"))

    def largest(self) -> None:
        """The 10M rows ten times over, each time with the scores moved a little so that they stay distinct."""
        path = self.folder / "plain-100M.csv"
        if not path.exists():
            frame = data.scored(10 * MILLION)
            with path.open("wb") as out:
                for part in range(10):
                    frame.with_columns(frame["score"] * (1 - part * 1e-7)).write_csv(out, include_header=part == 0)
        cost = self.build(path)
        print(f"100M rows: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB")


def time_peer(name: str, file: Path, expected_auc: float) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        answer = PEERS[name](file)
        times.append(time.perf_counter() - start)
        if abs(answer.auc - expected_auc) > 1e-7:
            raise SystemExit(f"{name} finds an AUC of {answer.auc} in {file.name}, and liftreport {expected_auc}")
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["peers", "features", "100M"])
    parser.add_argument("--binary", type=Path, default=Path("target/release/liftreport"))
    parser.add_argument("--rows", type=int, default=10 * MILLION, help="for the table of features")
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir()) / "liftreport-benchmark")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.binary.resolve(), options.folder)
    if options.table == "peers":
        bench.against_peers()
    elif options.table == "features":
        bench.features(options.rows)
    else:
        bench.largest()


if __name__ == "__main__":
    main()
