"""Compares Python's throughput on a file with the command line's. Run: ./dev python bench/python/files.py

Each side compiles the pipe, loads its dimensions and makes every row as Arrow.
`stream` is set beside a command line that drops its rows, and `run`, which keeps them all, beside one
that writes them to a file in memory.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

from workloads import ROOT, add_arguments, chosen_workloads

SCRIPT = """
import pathlib, sys, time
method, threads, script, records, *tables = sys.argv[1:]
import penstock, pyarrow.parquet
started = time.perf_counter(), time.process_time()
pipe = penstock.compile(pathlib.Path(script), tables={path.stem: path for path in map(pathlib.Path, tables)})
rows = getattr(pipe, method)(pathlib.Path(records), threads=int(threads))
sum(map(len, [rows] if method == "run" else rows))
print(time.perf_counter() - started[0], time.process_time() - started[1])
"""


class Seconds(NamedTuple):
    wall: float
    cpu: float


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def nowhere():
    return open(os.devnull, "wb")


def in_memory():
    return tempfile.TemporaryFile(dir="/dev/shm")


def time_command_line(open_output, files, tables, threads):
    command = [ROOT / "build/penstock", "run", files["pipe"], files["input"], "--quiet", "--format", "arrow"]
    command += ["--threads", str(threads), *(f"--table={path.stem}={path}" for path in tables)]
    with open_output() as rows:
        started = time.perf_counter(), cpu_of_children()
        subprocess.run(command, stdout=rows, check=True)
        return Seconds(time.perf_counter() - started[0], cpu_of_children() - started[1])


def time_python(method, files, tables, threads):
    """Without the start of the interpreter and its imports."""
    command = [sys.executable, "-c", SCRIPT, method, str(threads), files["pipe"], files["input"], *tables]
    return Seconds(*map(float, subprocess.check_output(command).split()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--clock", choices=Seconds._fields, default="wall", help="cpu suits a busy machine")
    options = parser.parse_args()
    sides = ["to /dev/null", "stream", "to memory", "run"]
    print(f"{'MB/s':<12}" + "".join(f"{side:>14}" for side in sides))
    for name, files, tables in chosen_workloads(options):
        job = (files, tables, options.threads)
        rounds = [
            (
                time_command_line(nowhere, *job),
                time_python("stream", *job),
                time_command_line(in_memory, *job),
                time_python("run", *job),
            )
            for _ in range(options.runs)
        ]
        megabytes = files["input"].stat().st_size / 1e6
        best = [min(getattr(each, options.clock) for each in side) for side in zip(*rounds, strict=True)]
        print(f"{name:<12}" + "".join(f"{megabytes / seconds:14.0f}" for seconds in best))


if __name__ == "__main__":
    main()
