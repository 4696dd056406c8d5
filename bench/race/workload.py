"""A workload is a Python file with the same query for each engine, and a seeded maker of its data.

PIPE, DUCKDB and optionally CLICKHOUSE are SQL, in which a peer's $input and $name stand for files.
record(rng, n) gives the nth record, and the optional tables(rng) the rows of each dimension.
JSON holds options for json.dumps, and GZIP = True compresses the input.
"""

import gzip
import hashlib
import json
import os
import random
import runpy
from pathlib import Path
from string import Template

import pyarrow
import pyarrow.parquet

CACHE = Path(os.environ["RACE_CACHE"])
SHARED_RECORDS = Path(__file__).with_name("records.py")
DISTINCT_MB = 50  # A longer input repeats this much, which no CPU cache holds.


class Workload:
    def __init__(self, path: Path) -> None:
        self.name = path.stem
        self.version = hashlib.sha256(path.read_bytes() + SHARED_RECORDS.read_bytes()).hexdigest()[:8]
        self.definition = runpy.run_path(str(path))

    def has_query(self, engine: str) -> bool:
        return engine.upper() in self.definition

    def query(self, engine: str, files: dict[str, Path]) -> str:
        return Template(self.definition[engine.upper()]).substitute(files)

    def files(self, megabytes: float) -> dict[str, Path]:
        """The script ("pipe"), the records ("input") and each dimension, written on first use."""
        folder = CACHE / "data" / f"{self.name}-{self.version}-{megabytes:g}"
        if not (folder / "pipe.sql").exists():
            folder.mkdir(parents=True, exist_ok=True)
            self._write_data(folder, megabytes)
            (folder / "pipe.sql").write_text(self.definition["PIPE"])
        return {path.name.split(".")[0]: path for path in folder.iterdir()}

    def _write_data(self, folder: Path, megabytes: float) -> None:
        rng = random.Random(1)
        for name, rows in self.definition.get("tables", lambda _: {})(rng).items():
            pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), folder / f"{name}.parquet")
        options = self.definition.get("JSON", {"separators": (",", ":"), "ensure_ascii": False})
        encode = json.JSONEncoder(**options).encode
        repeats = max(1, round(megabytes / DISTINCT_MB))
        text, count = bytearray(), 0
        while len(text) < megabytes * 1e6 / repeats:
            text += encode(self.definition["record"](rng, count)).encode() + b"\n"
            count += 1
        zipped = self.definition.get("GZIP", False)
        block = gzip.compress(text, 6) if zipped else text
        with open(folder / ("input.ndjson.gz" if zipped else "input.ndjson"), "wb") as out:
            out.writelines([block] * repeats)
