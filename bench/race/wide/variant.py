"""A nested value is passed through as JSON."""

from records import nested_body

PIPE = """
CREATE TABLE t (id NUMBER(18), body VARIANT);
CREATE PIPE p AS COPY INTO t FROM (
  SELECT s.$1:id::INT, s.$1:body
  FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s);
"""

DUCKDB = """
FROM read_ndjson('$input', columns = {id: 'BIGINT', body: 'JSON'})
"""

record = nested_body
