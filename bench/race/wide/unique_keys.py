"""An object that the pipe skips has keys that never come again."""

PIPE = """
CREATE TABLE t (id NUMBER(18));
CREATE PIPE p AS COPY INTO t FROM (
  SELECT s.$1:id::INT
  FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s);
"""

DUCKDB = """
FROM read_ndjson('$input', columns = {id: 'BIGINT'})
"""


def record(rng, n):
    return {"id": n, "stock": {f"{rng.getrandbits(64):x}": rng.randrange(99) for _ in range(8)}}
