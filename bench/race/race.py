"""Times Penstock, DuckDB and ClickHouse on the same files, after checking that their rows agree."""

import argparse
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import duckdb
from chart import draw_chart
from engines import PEERS, Job, time_penstock
from workload import CACHE, Workload

HERE = Path(__file__).parent
CHECKED_MB = 5

Engines = dict[str, Callable[[Job], float]]


def check_rows(workload: Workload, engines: Engines, scratch: Path) -> None:
    """Exits unless every engine writes the rows that DuckDB does, in any order."""
    files = workload.files(CHECKED_MB)
    expected, actual = scratch / "expected.parquet", scratch / "actual.parquet"
    PEERS["duckdb"](Job(workload, files, 1, "parquet", expected))
    for name, run in engines.items():
        run(Job(workload, files, 1, "parquet", actual))
        left, right = (f"FROM '{path}'" for path in (expected, actual))
        if duckdb.sql(f"({left} EXCEPT ALL {right}) UNION ALL ({right} EXCEPT ALL {left})").fetchone():
            sys.exit(f"{workload.name}: {name} does not give DuckDB's rows")


def measure(workload: Workload, options: argparse.Namespace, scratch: Path) -> dict[str, float]:
    """Each engine's median speed in MB/s. The engines take turns, so that noise falls on all alike."""
    engines: Engines = {"penstock": partial(time_penstock, program=options.penstock)}
    engines |= {
        name: PEERS[name] for name in options.peers.split(",") if workload.has_query(name.split("-")[0])
    }
    check_rows(workload, engines, scratch)
    output = None if options.sink == "arrow" else scratch / f"rows.{options.sink}"
    job = Job(workload, workload.files(options.mb), options.threads, options.sink, output)
    rounds = [{name: run(job) for name, run in engines.items()} for _ in range(options.runs)]
    return {name: options.mb / statistics.median(seconds[name] for seconds in rounds) for name in engines}


def lead_of(speeds: dict[str, float]) -> float:
    return speeds["penstock"] / max(speed for name, speed in speeds.items() if name != "penstock")


def find_workloads(names: list[str]) -> list[Workload]:
    paths = [path for name in names for path in (*HERE.glob(f"{name}/*.py"), *HERE.glob(f"*/{name}.py"))]
    return [Workload(path) for path in sorted(paths)] or sys.exit(f"no such workload: {' '.join(names)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("workloads", nargs="*", default=["core"], help="core, wide, or single workloads")
    parser.add_argument("--penstock", type=Path, required=True)
    parser.add_argument("--sink", choices=("arrow", "parquet", "ndjson", "csv"), default="arrow")
    parser.add_argument("--peers", default="duckdb,clickhouse", help=f"any of {', '.join(PEERS)}")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--mb", type=float, default=1000, help="the size of each input")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--chart", type=Path, help="also draw the speeds in this SVG file")
    options = parser.parse_args()

    results = {}
    for workload in find_workloads(options.workloads):
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            speeds = results[workload.name] = measure(workload, options, Path(scratch))
        columns = "".join(f"  {name} {speed:5.0f}" for name, speed in speeds.items())
        print(f"{workload.name:14}{columns} MB/s  lead {lead_of(speeds):.1f}x", flush=True)
    leads = [lead_of(speeds) for speeds in results.values()]
    print(
        f"lead over the fastest peer: mean {statistics.geometric_mean(leads):.1f}x, worst {min(leads):.1f}x"
    )
    if options.chart:
        options.chart.write_text(draw_chart(results))


if __name__ == "__main__":
    main()
