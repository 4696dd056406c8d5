"""Long text in several scripts, with escapes."""

PIPE = """
CREATE TABLE t (id NUMBER(18), body STRING);
CREATE PIPE p AS COPY INTO t FROM (
  SELECT s.$1:id::INT, s.$1:body::STRING
  FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s);
"""

DUCKDB = """
FROM read_ndjson('$input', columns = {id: 'BIGINT', body: 'TEXT'})
"""

WORDS = ["the", "of", "and", "number", "between", "mountain", "привет", "東京", '"quoted"', "end.\n"]


def record(rng, n):
    return {"id": n, "body": " ".join(rng.choices(WORDS, k=rng.randrange(20, 300)))}
