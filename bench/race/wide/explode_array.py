"""EXPLODE_ARRAY multiplies two arrays."""

from records import two_lists

PIPE = """
CREATE TABLE t (id NUMBER(18), a NUMBER(18), b NUMBER(18));
CREATE PIPE p AS COPY INTO t FROM (
  SELECT e.value:id::INT, e.value:a::INT, e.value:b::INT
  FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s, LATERAL EXPLODE_ARRAY(s.$1) e);
"""

DUCKDB = """
SELECT id, a, unnest(b)
FROM (SELECT id, unnest(a) AS a, b
      FROM read_ndjson('$input', columns = {id: 'BIGINT', a: 'BIGINT[]', b: 'BIGINT[]'}))
"""

record = two_lists
