"""Spark reads the Parquet that `penstock serve` writes."""

import datetime
import http.client
import json
import subprocess
from decimal import Decimal
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[2] / "build/penstock"

SCRIPT = """
CREATE TABLE t (id NUMBER(18), price NUMBER(10,2), ratio FLOAT, ok BOOLEAN, kind STRING, day DATE,
                at TIMESTAMP_NTZ, body VARIANT, parts ARRAY(INT), point OBJECT(x FLOAT));
"""


def record(number):
    return {
        "id": number,
        "price": number / 4,
        "ratio": number / 3,
        "ok": number % 2 == 0,
        "kind": f"é{number % 3}" if number % 5 else None,
        "day": "2024-01-02",
        "at": "2024-01-02 03:04:05.123456",
        "body": {"k": number},
        "parts": [number, None],
        "point": {"x": 0.5},
    }


def expected_row(number):
    return record(number) | {
        "price": Decimal(number) / 4,
        "day": datetime.date(2024, 1, 2),
        "at": datetime.datetime(2024, 1, 2, 3, 4, 5, 123456),
        "body": f'{{"k":{number}}}',
    }


def test_a_served_folder(spark, tmp_path):
    (tmp_path / "script.sql").write_text(SCRIPT)
    command = [PROGRAM, "serve", "script.sql", "--into", "lake", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        try:
            client = http.client.HTTPConnection(server.stderr.readline().partition("http://")[2].strip())
            for numbers in (range(3000), range(3000, 3010)):
                lines = "".join(json.dumps(record(number)) + "\n" for number in numbers)
                client.request("POST", "/v2/streaming/data/databases/d/schemas/s/tables/t/rows", lines)
                assert json.load(client.getresponse()) == {"message": "OK"}
            client.close()
        finally:
            server.terminate()
    rows = spark.read.parquet(str(tmp_path / "lake/t")).orderBy("id").collect()
    assert [row.asDict(recursive=True) for row in rows] == [expected_row(number) for number in range(3010)]
