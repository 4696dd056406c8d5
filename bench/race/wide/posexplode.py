"""posexplode of a list of numbers."""

from records import two_lists

PIPE = """
CREATE TABLE t (id NUMBER(18), pos NUMBER(18), a NUMBER(18));
CREATE PIPE p AS COPY INTO t FROM (
  SELECT s.$1:id::INT, e.pos, e.value::INT
  FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s, LATERAL posexplode(s.$1:a) e);
"""

DUCKDB = """
SELECT id, generate_subscripts(a, 1) - 1, unnest(a)
FROM read_ndjson('$input', columns = {id: 'BIGINT', a: 'BIGINT[]', b: 'BIGINT[]'})
"""

record = two_lists
