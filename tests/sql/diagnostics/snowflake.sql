-- Under --snowflake each addition is refused with its Snowflake spelling, which is then accepted.
CREATE TABLE t (a STRING);
CREATE TABLE d (k INT PRIMARY KEY RELY, v STRING);
--: snowflake on

--: test table functions
CREATE OR REPLACE PIPE p AS COPY INTO t (a) FROM (
  SELECT e.value FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s LEFT JOIN LATERAL explode(s.$1:tags) e ON TRUE);
--> ERROR 0A000 [not-in-snowflake]: Snowflake does not have the table function EXPLODE
--> LINE 2:   SELECT e.value FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s LEFT JOIN LATERAL explode(s.$1:tags) e ON TRUE);
-->                                                                                           ^^^^^^^^^^^^^^^^^^
--> HINT: Write , LATERAL FLATTEN(input => s.$1:tags, OUTER => TRUE).
CREATE OR REPLACE PIPE p AS COPY INTO t (a) FROM (
  SELECT e.value FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s LEFT JOIN LATERAL FLATTEN(s.$1:tags) e ON TRUE);
--> ERROR 0A000 [not-in-snowflake]: Snowflake does not have this way to join a table function
--> LINE 2:   SELECT e.value FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s LEFT JOIN LATERAL FLATTEN(s.$1:tags) e ON TRUE);
-->                                                                         ^^^^^^^^^
--> HINT: Write , LATERAL FLATTEN(input => s.$1:tags, OUTER => TRUE).
SELECT UNNEST([1]);
--> ERROR [not-in-snowflake]
CREATE OR REPLACE PIPE p AS COPY INTO t (a) FROM (
  SELECT e.value FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s, LATERAL FLATTEN(input => s.$1:tags, OUTER => TRUE) e);

--: test operators, functions and types
SELECT {'a': 1} ->> 'a', TRUE IS TRUE, list(1), min(1, 2), 1::LONG, ARRAY[1];
--> ERROR 0A000 [not-in-snowflake]: Snowflake does not have the operator ->>
--> LINE 1: SELECT {'a': 1} ->> 'a', TRUE IS TRUE, list(1), min(1, 2), 1::LONG, ARRAY[1];
-->                ^^^^^^^^^^^^^^^^
--> HINT: Write {'a': 1}['a']::STRING.
--> ERROR 0A000 [not-in-snowflake]: Snowflake does not have IS TRUE
--> LINE 1: SELECT {'a': 1} ->> 'a', TRUE IS TRUE, list(1), min(1, 2), 1::LONG, ARRAY[1];
-->                                  ^^^^^^^^^^^^
--> HINT: Write EQUAL_NULL(TRUE, TRUE).
--> ERROR 0A000 [not-in-snowflake]: Snowflake does not have list()
--> LINE 1: SELECT {'a': 1} ->> 'a', TRUE IS TRUE, list(1), min(1, 2), 1::LONG, ARRAY[1];
-->                                                ^^^^^^^
--> HINT: Write an array literal, such as [1, 2].
--> ERROR 0A000 [not-in-snowflake]: Snowflake does not have MIN of several values
--> LINE 1: SELECT {'a': 1} ->> 'a', TRUE IS TRUE, list(1), min(1, 2), 1::LONG, ARRAY[1];
-->                                                         ^^^^^^^^^
--> HINT: Write LEAST.
--> ERROR 0A000 [not-in-snowflake]: Snowflake does not have the type name LONG
--> LINE 1: SELECT {'a': 1} ->> 'a', TRUE IS TRUE, list(1), min(1, 2), 1::LONG, ARRAY[1];
-->                                                                       ^^^^
--> HINT: Write INT.
--> ERROR 0A000 [not-in-snowflake]: Snowflake does not have ARRAY[…]
--> LINE 1: SELECT {'a': 1} ->> 'a', TRUE IS TRUE, list(1), min(1, 2), 1::LONG, ARRAY[1];
-->                                                                             ^^^^^^^^
--> HINT: Leave out the word ARRAY.
SELECT f.value.a FROM TABLE(FLATTEN([{'a': 1}])) f;
--> ERROR 0A000 [not-in-snowflake]: Snowflake does not have a dot as the first step of a path
--> LINE 1: SELECT f.value.a FROM TABLE(FLATTEN([{'a': 1}])) f;
-->                        ^
--> HINT: Write f.value:a.
SELECT {'a': 1}['a']::STRING, EQUAL_NULL(TRUE, TRUE), [1], LEAST(1, 2), 1::INT;
--> 1 | true | [1] | 1 | 1

--: test wildcard rules and streams
SELECT UPPER(*) AS big_* FROM d;
--> ERROR 0A000 [not-in-snowflake]: Snowflake does not have wildcard rules
--> LINE 1: SELECT UPPER(*) AS big_* FROM d;
-->                ^^^^^^^^^^^^^^^^^
--> HINT: Write out the expansion: UPPER(k) AS big_k, UPPER(v) AS big_v.
SELECT * EXCLUDE k, d.*, OBJECT_CONSTRUCT(*) FROM d;
CREATE INPUT STREAM i (x INT);
--> ERROR 0A000 [not-in-snowflake]: Snowflake does not have StreamSQL's streams and schemas
--> LINE 1: CREATE INPUT STREAM i (x INT);
-->                             ^
--> HINT: Write a table, and a pipe that copies into it from TABLE(DATA_SOURCE(TYPE => 'STREAMING')).

--: test what the published grammar does not show
CREATE OR REPLACE PIPE p AS COPY INTO t FROM (
  SELECT g.value
  FROM (SELECT s.$1 AS r FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s WHERE s.$1:live) x,
       LATERAL FLATTEN(input => x.r, path => 'rows') f, LATERAL FLATTEN(input => f.value) g);
--> WARNING 01000 [outside-snowflake-grammar]: Snowflake's grammar for pipes does not show COPY without a column list
--> LINE 1: CREATE OR REPLACE PIPE p AS COPY INTO t FROM (
-->                                               ^
--> HINT: Write COPY INTO t (a).
--> WARNING 01000 [outside-snowflake-grammar]: Snowflake's grammar for pipes does not show WHERE in a derived table
--> LINE 3:   FROM (SELECT s.$1 AS r FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s WHERE s.$1:live) x,
-->                                                                                       ^^^^^^^^^
--> WARNING 01000 [outside-snowflake-grammar]: Snowflake's grammar for pipes does not show FLATTEN's PATH
--> LINE 4:        LATERAL FLATTEN(input => x.r, path => 'rows') f, LATERAL FLATTEN(input => f.value) g);
-->                                                      ^^^^^^
--> WARNING 01000 [outside-snowflake-grammar]: Snowflake's grammar for pipes does not show more than one FLATTEN on a side of the joins
--> LINE 4:        LATERAL FLATTEN(input => x.r, path => 'rows') f, LATERAL FLATTEN(input => f.value) g);
-->                                                                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
CREATE OR REPLACE PIPE p AS COPY INTO t (a) FROM (
  SELECT g.value
  FROM (SELECT f.value AS r FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s, LATERAL FLATTEN(input => s.$1:rows) f) x
  LEFT OUTER JOIN d ON x.r:k::INT = d.k, LATERAL FLATTEN(input => x.r:cells) g);
--: snowflake off
CREATE OR REPLACE PIPE p AS COPY INTO t FROM (
  SELECT f.value ->> 'a' FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) s, LATERAL FLATTEN(input => s.$1, path => 'rows') f);

--: test spellings that leave no trace in the syntax tree
--: reset
--: snowflake on
SELECT SUBSTRING('abc' FROM 2 FOR 1);
--> ERROR 0A000 [not-in-snowflake]: Snowflake does not have this form of SUBSTRING
--> LINE 1: SELECT SUBSTRING('abc' FROM 2 FOR 1);
-->                                ^^^^
--> HINT: Write SUBSTRING(text, start, length).
SELECT TRIM(BOTH 'a' FROM 'abc');
--> ERROR [not-in-snowflake]
SELECT E'a';
--> ERROR [not-in-snowflake]
SELECT INT '1';
--> ERROR [not-in-snowflake]
SELECT DATE '2024-01-01' + INTERVAL 1 DAY;
--> ERROR [not-in-snowflake]
SELECT 'a' ILIKE ALL ('a');
--> ERROR [not-in-snowflake]
SELECT 'a' LIKE ANY (['a']);
--> ERROR [not-in-snowflake]
SELECT 1 AS größe;
--> ERROR [not-in-snowflake]
SELECT 1 AS a => SELECT a;
--> ERROR [not-in-snowflake]
SELECT 1 LIMIT ALL;
--> ERROR [not-in-snowflake]
CREATE FUNCTION initial(s STRING) RETURNS STRING AS $$ SUBSTR(s FROM 1 FOR 1) $$;
--> ERROR [not-in-snowflake]
SELECT TRIM(EXTRACT(YEAR FROM DATE '2024-01-01' + INTERVAL '1 day')), TRIM(1 IS DISTINCT FROM 2), 'é' AS "größe";
--> 2024 | true | é
CREATE FUNCTION twice(n INT) RETURNS INT AS $$ SELECT (n + 1) * (2) $$;
SELECT twice(1);
--> 4
