-- Tables, functions, streams and settings that cannot be defined as written.

--: test tables
CREATE TABLE t (a INT PRIMARY KEY, b INT PRIMARY KEY);
--> ERROR 42P16 [second-primary-key]: table t already has a primary key
--> LINE 1: CREATE TABLE t (a INT PRIMARY KEY, b INT PRIMARY KEY);
-->                                                  ^^^^^^^^^^^
--> HINT: For a key of several columns, write one PRIMARY KEY (a, b) RELY.
CREATE TABLE t (a INT, b INT DEFAULT 'x');
--> ERROR 22018 [invalid-number]: numeric value 'x' is not recognized
--> LINE 1: CREATE TABLE t (a INT, b INT DEFAULT 'x');
-->                                              ^^^
CREATE TABLE t (a INT) EROR_LOGGING = TRUE;
--> ERROR 42704 [unknown-option]: unknown table option EROR_LOGGING
--> LINE 1: CREATE TABLE t (a INT) EROR_LOGGING = TRUE;
-->                                ^^^^^^^^^^^^
--> HINT: Did you mean ERROR_LOGGING?
CREATE TABLE evolving (a INT) ENABLE_SCHEMA_EVOLUTION = TRUE;
--> WARNING 01000 [option-ignored]: ENABLE_SCHEMA_EVOLUTION has no effect here
--> LINE 1: CREATE TABLE evolving (a INT) ENABLE_SCHEMA_EVOLUTION = TRUE;
-->                                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
--> DETAIL: The table does not gain columns, so keys that match none are not loaded.
CREATE TRANSIENT TABLE t (a INT, b INT NOT NULL, c VARIANT, PRIMARY KEY (a, b)) CLUSTER BY (a) DATA_RETENTION_TIME_IN_DAYS = 1;
ALTER TABLE t DROP COLUMN a;
--> ERROR 2BP01 [column-in-use]: cannot drop column a, which is in the primary key
--> LINE 1: ALTER TABLE t DROP COLUMN a;
-->                                   ^

--: test rows
INSERT INTO t (a) VALUES (1);
--> ERROR 23502 [column-needs-value]: column b is NOT NULL, but is given no value
--> LINE 1: INSERT INTO t (a) VALUES (1);
-->                                  ^^^
--> HINT: Give it a value, or declare it with a DEFAULT.
INSERT INTO t VALUES (1, 2, NULL), (3, NULL, NULL);
--> ERROR 23502 [not-null]: NULL value in column b, which is NOT NULL
--> LINE 1: INSERT INTO t VALUES (1, 2, NULL), (3, NULL, NULL);
-->                                                ^^^^
INSERT INTO t VALUES (1, 2, NULL), (3, 4);
--> ERROR 42601 [column-count]: found 2 values for 3 columns
--> LINE 1: INSERT INTO t VALUES (1, 2, NULL), (3, 4);
-->                                            ^^^^^^
INSERT INTO t VALUES (1, 2, '{"k": 1}');
--> ERROR 42804 [column-type]: column c is of type VARIANT, but the value is of type VARCHAR
--> LINE 1: INSERT INTO t VALUES (1, 2, '{"k": 1}');
-->                                     ^^^^^^^^^^
--> HINT: Write PARSE_JSON('{"k": 1}') if the text is JSON, or TO_VARIANT('{"k": 1}') to store a string.
INSERT INTO t VALUES (1, 'two', NULL);
--> ERROR 22018 [invalid-number]: numeric value 'two' is not recognized
--> LINE 1: INSERT INTO t VALUES (1, 'two', NULL);
-->                                  ^^^^^
UPDATE t SET a = 1, a = 2;
--> ERROR [duplicate-name]
INSERT INTO t VALUES (1, '2', PARSE_JSON('{"k": 1}'));
ALTER TABLE t DROP COLUMN c;
SELECT * FROM t;
--> 1 | 2

--: test functions
CREATE FUNCTION shout(s STRING) RETURNS STRING LANGUAGE JAVASCRIPT AS $$ return S.toUpperCase(); $$;
--> ERROR 0A000 [function-language]: functions in JAVASCRIPT are not supported
--> LINE 1: CREATE FUNCTION shout(s STRING) RETURNS STRING LANGUAGE JAVASCRIPT AS $$ return S.toUpperCase(); $$;
-->                                                                 ^^^^^^^^^^
--> HINT: Write the body as one SQL expression, and leave out LANGUAGE.
CREATE FUNCTION shout(s STRING) RETURNS STRING AS $$ UPPER(text) $$;
--> ERROR 42703 [unknown-column]: column text does not exist
--> LINE 1: CREATE FUNCTION shout(s STRING) RETURNS STRING AS $$ UPPER(text) $$;
-->                                                                    ^^^^
--> DETAIL: A function sees only its parameters: s.
CREATE FUNCTION shout(s STRING) RETURNS DATE AS $$ LENGTH(s) $$;
--> ERROR 42804 [column-type]: the result of shout is of type DATE, but the value is of type NUMBER(18,0)
--> LINE 1: CREATE FUNCTION shout(s STRING) RETURNS DATE AS $$ LENGTH(s) $$;
-->                                                            ^^^^^^^^^
CREATE FUNCTION shout(s STRING) RETURNS STRING AS $$ shout(s) $$;
--> ERROR 42P19 [recursive-function]: function shout would call itself
--> LINE 1: CREATE FUNCTION shout(s STRING) RETURNS STRING AS $$ shout(s) $$;
-->                                                              ^^^^^^^^
--> DETAIL: The calls go shout → shout.
CREATE FUNCTION shout(s STRING) RETURNS STRING AS $$ UPPER(s) $$;
CREATE FUNCTION greet(s STRING) RETURNS STRING AS $$ 'hello ' || shout(s) $$;
CREATE OR REPLACE FUNCTION shout(s STRING) RETURNS STRING AS $$ greet(s) $$;
--> ERROR 42P19 [recursive-function]: function shout would call itself
--> LINE 1: CREATE OR REPLACE FUNCTION shout(s STRING) RETURNS STRING AS $$ greet(s) $$;
-->                                                                         ^^^^^^^^
--> DETAIL: The calls go shout → greet → shout.
SELECT greet('a', 'b');
--> ERROR 42883 [argument-count]: greet takes 1 argument, not 2
--> LINE 1: SELECT greet('a', 'b');
-->                ^^^^^^^^^^^^^^^
--> HINT: Write greet(s VARCHAR).
SELECT greet(X'00');
--> ERROR 42883 [argument-types]: greet cannot take (BINARY)
--> LINE 1: SELECT greet(X'00');
-->                ^^^^^^^^^^^^
--> HINT: Write greet(s VARCHAR).
SELECT greet(name => 'a');
--> ERROR [unknown-argument]
SELECT greet(s => 'you');
--> hello YOU
CREATE FUNCTION lower(s STRING) RETURNS STRING AS $$ 'mine' $$;
--> WARNING 01000 [function-shadowed]: lower is also a built-in function
--> LINE 1: CREATE FUNCTION lower(s STRING) RETURNS STRING AS $$ 'mine' $$;
-->                         ^^^^^
--> HINT: Choose another name, or call yours as public.lower.
SELECT lower('A'), public.lower('A');
--> a | mine

--: test functions that expand too far
CREATE FUNCTION x1(n FLOAT) RETURNS FLOAT AS $$ n + n + n + n + n + n + n + n $$;
CREATE FUNCTION x2(n FLOAT) RETURNS FLOAT AS $$ x1(n) + x1(n) + x1(n) + x1(n) + x1(n) + x1(n) + x1(n) + x1(n) $$;
CREATE FUNCTION x3(n FLOAT) RETURNS FLOAT AS $$ x2(n) + x2(n) + x2(n) + x2(n) + x2(n) + x2(n) + x2(n) + x2(n) $$;
CREATE FUNCTION x4(n FLOAT) RETURNS FLOAT AS $$ x3(n) + x3(n) + x3(n) + x3(n) + x3(n) + x3(n) + x3(n) + x3(n) $$;
CREATE FUNCTION x5(n FLOAT) RETURNS FLOAT AS $$ x4(n) + x4(n) + x4(n) + x4(n) + x4(n) + x4(n) + x4(n) + x4(n) $$;
SELECT x5(1) + x5(2);
--> ERROR 54001 [too-complex]: functions expand to more than 100000 operations
--> LINE 1: SELECT x5(1) + x5(2);
-->                        ^^^^^
CREATE FUNCTION d1(n FLOAT) RETURNS FLOAT AS $$ n + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 $$;
CREATE FUNCTION d2(n FLOAT) RETURNS FLOAT AS $$ d1(d1(d1(d1(d1(d1(d1(d1(n)))))))) $$;
CREATE FUNCTION d3(n FLOAT) RETURNS FLOAT AS $$ d2(d2(d2(d2(d2(d2(d2(d2(n)))))))) $$;
SELECT d3(d3(0));
--> ERROR 54001 [too-complex]: expression is nested more than 1000 levels deep
--> LINE 1: SELECT d3(d3(0));
-->                ^^^^^^^^^
CREATE TABLE k (id INT PRIMARY KEY RELY);
SELECT d3(c.id) FROM k LEFT JOIN k a ON d3(k.id) = a.id LEFT JOIN k b ON d3(a.id) = b.id LEFT JOIN k c ON d3(b.id) = c.id;
--> ERROR [plan-too-deep]
SELECT x2(1), d3(0);
--> 64 | 512

--: test streams
CREATE INPUT STREAM ticks (symbol STRING, price DOUBLE);
CREATE STREAM cheap (symbol STRING, price DOUBLE);
SELECT * FROM cheap INTO copies;
--> ERROR 55000 [stream-not-fed]: nothing feeds stream cheap yet
--> LINE 1: SELECT * FROM cheap INTO copies;
-->                       ^^^^^
--> HINT: Put the SELECT … INTO cheap before this statement.
SELECT price, symbol FROM ticks INTO cheap;
--> ERROR 42804 [stream-fields]: stream cheap declares symbol here, not price
--> LINE 1: SELECT price, symbol FROM ticks INTO cheap;
-->                ^^^^^
--> HINT: Give symbol and price in that order, naming each with AS.
--> ERROR 42804 [stream-fields]: stream cheap declares price here, not symbol
--> LINE 1: SELECT price, symbol FROM ticks INTO cheap;
-->                       ^^^^^^
--> HINT: Give symbol and price in that order, naming each with AS.
SELECT symbol FROM ticks INTO cheap;
--> ERROR [column-count]
SELECT * FROM ticks WHERE price < 1 INTO cheap;
SELECT * FROM ticks INTO cheap;
--> ERROR 0A000 [stream-already-fed]: stream cheap is already fed by another query
--> LINE 1: SELECT * FROM ticks INTO cheap;
-->                                  ^^^^^
--> HINT: Send this query INTO a new stream, or DROP STREAM cheap first.
SELECT * FROM cheap INTO ticks;
--> ERROR [stream-already-fed]
SELECT price * 2 FROM ticks INTO doubled;
--> ERROR 42601 [name-required]: this field needs a name
--> LINE 1: SELECT price * 2 FROM ticks INTO doubled;
-->                ^^^^^^^^^
--> HINT: Write price * 2 AS name.
SELECT symbol, price AS symbol FROM ticks INTO doubled;
--> ERROR [duplicate-name]
SELECT a FROM t INTO doubled;
--> ERROR [pipe-source]
SELECT max(price) AS top FROM ticks INTO doubled;
--> ERROR [aggregate]
SELECT price * 2 AS price FROM cheap INTO doubled;

--: test settings
SET TIMEZONE = 'europe/paris time';
--> ERROR 22023 [bad-constant]: TIMEZONE must be the IANA name of a time zone
--> LINE 1: SET TIMEZONE = 'europe/paris time';
-->             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
--> HINT: Names are case-sensitive, and look like 'Europe/Paris' or 'UTC'.
ALTER SESSION SET TIMEZOME = 'Europe/Paris';
--> ERROR [unknown-option]
ALTER SESSION SET WEEK_START = 7;
--> WARNING 01000 [option-ignored]: WEEK_START has no effect here
--> LINE 1: ALTER SESSION SET WEEK_START = 7;
-->                           ^^^^^^^^^^^^^^
ALTER SESSION SET QUERY_TAG = 'load' TIMEZONE = 'Europe/Paris';
SELECT '2024-01-01 00:00'::TIMESTAMP_LTZ;
--> 2024-01-01T00:00:00+01:00
