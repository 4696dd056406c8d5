"""Compressed input."""

from records import nested_body

GZIP = True

PIPE = """
CREATE TABLE t (id NUMBER(18), name STRING);
CREATE PIPE p AS COPY INTO t FROM (
  SELECT s.$1:id::INT, s.$1:body.owner.name::STRING
  FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s);
"""

DUCKDB = """
SELECT id, body.owner.name
FROM read_ndjson('$input', columns = {id: 'BIGINT', body: 'STRUCT(owner STRUCT(name TEXT))'})
"""

record = nested_body
