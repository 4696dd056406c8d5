"""Runs one workload in one engine, and returns the seconds that it took."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from workload import Workload

HERE = Path(__file__).parent


@dataclass
class Job:
    workload: Workload
    files: dict[str, Path]
    threads: int
    format: str
    output: Path | None  # Without one, every row is made and then dropped.

    def execute(self, *command: object) -> str:
        cores = sorted(os.sched_getaffinity(0))[: self.threads]
        pinned = ["taskset", "--cpu-list", ",".join(map(str, cores)), *map(str, command)]
        wants_text = command[0] in (sys.executable, "node")
        stdout = subprocess.PIPE if wants_text else subprocess.DEVNULL
        return subprocess.run(pinned, check=True, stdout=stdout, text=True).stdout

    def time(self, *command: object) -> float:
        started = time.perf_counter()
        self.execute(*command)
        return time.perf_counter() - started


def time_penstock(job: Job, program: Path) -> float:
    """The whole process, where the peers are not charged for starting."""
    command: list[object] = [program, "run", job.files["pipe"], job.files["input"], "--quiet"]
    command += ["--threads", job.threads, "--format", job.format]
    if job.output:
        command += ["-o", job.output, "--overwrite"]
    for name, path in job.files.items():
        if path.suffix == ".parquet":
            command += ["--table", f"{name}={path}"]
    return job.time(*command)


def duckdb_statement(job: Job) -> str:
    query = job.workload.query("duckdb", job.files)
    return (
        f"COPY ({query}) TO '{job.output}' (FORMAT {job.format.removeprefix('nd')})" if job.output else query
    )


def time_duckdb(job: Job) -> float:
    return float(job.execute(sys.executable, HERE / "duckdb_peer.py", duckdb_statement(job), job.threads))


def time_duckdb_program(job: Job) -> float:
    """The whole process of DuckDB's command line. It has no Arrow output, so it needs another sink."""
    settings = f"SET threads = {job.threads}; SET preserve_insertion_order = false;"
    return job.time("duckdb", "-c", settings + duckdb_statement(job))


def time_clickhouse(job: Job) -> float:
    settings = {
        "max_threads": job.threads,
        "max_parsing_threads": job.threads,
        "max_insert_threads": job.threads,
        # These four make its results and files the same as the others'.
        "join_use_nulls": 1,
        "precise_float_parsing": 1,
        "engine_file_truncate_on_insert": 1,
        "output_format_parquet_compression_method": "'snappy'",
    }
    clause = "SETTINGS " + ", ".join(f"{name} = {value}" for name, value in settings.items())
    query = job.workload.query("clickhouse", job.files)
    statement = f"{query} {clause}"
    if job.output:
        name = {"parquet": "Parquet", "ndjson": "JSONEachRow", "csv": "CSVWithNames"}[job.format]
        statement = f"INSERT INTO FUNCTION file('{job.output}', {name}) {clause} {query}"
    return float(job.execute("node", HERE / "clickhouse.js", statement))


PEERS = {"duckdb": time_duckdb, "clickhouse": time_clickhouse, "duckdb-program": time_duckdb_program}
