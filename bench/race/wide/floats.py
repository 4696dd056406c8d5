"""Vectors of doubles, written with all of their digits."""

PIPE = """
CREATE TABLE t (id NUMBER(18), weight FLOAT);
CREATE PIPE p AS COPY INTO t FROM (
  SELECT s.$1:id::INT, f.value::FLOAT
  FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s, LATERAL FLATTEN(input => s.$1:weights) f);
"""

DUCKDB = """
SELECT id, unnest(weights) FROM read_ndjson('$input', columns = {id: 'BIGINT', weights: 'DOUBLE[]'})
"""


def record(rng, n):
    return {"id": n, "weights": [rng.gauss(0, 0.05) for _ in range(64)]}
