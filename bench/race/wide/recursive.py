"""A recursive flatten, down to every number."""

from records import nested_body

PIPE = """
CREATE TABLE t (id NUMBER(18), size NUMBER(18));
CREATE PIPE p AS COPY INTO t FROM (
  SELECT s.$1:id::INT, f.value::INT
  FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s,
       LATERAL FLATTEN(input => s.$1:body, recursive => TRUE) f
  WHERE IS_INTEGER(f.value));
"""

DUCKDB = """
SELECT s.id, f.value::BIGINT
FROM read_ndjson('$input', columns = {id: 'BIGINT', body: 'JSON'}) s, json_tree(s.body) f
WHERE f.type = 'UBIGINT'
"""

record = nested_body
