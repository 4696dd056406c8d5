"""unnest zips two lists."""

from records import two_lists

PIPE = """
CREATE TABLE t (id NUMBER(18), a NUMBER(18), b NUMBER(18));
CREATE PIPE p AS COPY INTO t FROM (
  SELECT s.$1:id::INT, e.a::INT, e.b::INT
  FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s, LATERAL unnest(s.$1:a, s.$1:b) e(a, b));
"""

DUCKDB = """
SELECT id, unnest(a), unnest(b)
FROM read_ndjson('$input', columns = {id: 'BIGINT', a: 'BIGINT[]', b: 'BIGINT[]'})
"""

record = two_lists
