-- What the scripts that deploy pipes hold besides the pipes.

--: test objects of the account have no effect
CREATE ROLE IF NOT EXISTS ingest;
CREATE OR REPLACE WAREHOUSE small WITH WAREHOUSE_SIZE = 'XSMALL' AUTO_SUSPEND = 60;
CREATE USER loader DEFAULT_ROLE = ingest;
ALTER USER loader SET RSA_PUBLIC_KEY = 'abc';
CREATE DATABASE ROLE readers;
CREATE TAG pii;
DROP WAREHOUSE small;
CREATE DATABASE role;
SHOW DATABASES;
--> role
SHOW WAREHOUSES;
--> ERROR [not-supported]
DESCRIBE USER loader;
--> ERROR [not-supported]

--: test so have policies and tags on tables
CREATE TABLE people (id INT, email STRING) WITH ROW ACCESS POLICY own_rows ON (id) COMMENT = 'staff';
ALTER TABLE people MODIFY COLUMN email SET TAG pii = 'email';
ALTER TABLE people ALTER COLUMN email SET MASKING POLICY hidden;
ALTER TABLE people ALTER email COMMENT 'at work';
ALTER TABLE people DROP ROW ACCESS POLICY own_rows;
ALTER TABLE people DROP CLUSTERING KEY;

--: test lists of added columns
ALTER TABLE people ADD (a INT, b INT DEFAULT 2);
ALTER TABLE people ADD COLUMN c INT, COLUMN d INT;
INSERT INTO people (id, d) VALUES (1, 4);
SELECT * FROM people;
--> 1 | NULL | NULL | 2 | NULL | 4
ALTER TABLE people ADD COLUMN IF NOT EXISTS d INT;
--> ERROR 0A000 [not-supported]: ADD COLUMN IF NOT EXISTS is not supported
--> LINE 1: ALTER TABLE people ADD COLUMN IF NOT EXISTS d INT;
-->                            ^^^^^^^^^^^^^^^^^^^^^^^^
--> HINT: Declare the table as it is to be, with CREATE OR ALTER TABLE.

--: test CREATE OR ALTER keeps the rows
CREATE OR ALTER TABLE sites (id NUMBER(2), name VARCHAR(5), old INT);
INSERT INTO sites VALUES (10, 'north', 0);
CREATE OR ALTER TABLE sites ("ID" NUMBER(9) PRIMARY KEY RELY, name VARCHAR(20), open BOOLEAN DEFAULT TRUE);
INSERT INTO sites VALUES (1000, 'south west', FALSE);
SELECT * FROM sites;
--> 10 | north | true
--> 1000 | south west | false
SELECT s.name FROM (SELECT 10 AS id) x LEFT JOIN sites s ON x.id = s.id;
--> north

--: test and changes nothing if they would not fit
CREATE OR ALTER TABLE sites (id NUMBER(9), name VARCHAR(5));
--> ERROR 22001 [value-too-long]: value 'south west' is too long for VARCHAR(5)
--> LINE 1: CREATE OR ALTER TABLE sites (id NUMBER(9), name VARCHAR(5));
-->                                                    ^^^^^^^^^^^^^^^
CREATE OR ALTER TABLE sites (id NUMBER(9), added INT NOT NULL);
--> ERROR 23502 [not-null]: NULL value in column added, which is NOT NULL
--> DETAIL: For column added.
CREATE OR ALTER TABLE sites (id FLOAT);
--> ERROR 0A000 [not-supported]: changing a column from NUMBER(9,0) to FLOAT is not supported
--> LINE 1: CREATE OR ALTER TABLE sites (id FLOAT);
-->                                      ^^^^^^^^
--> HINT: Add a column of another name, or write CREATE OR REPLACE, which drops the rows.
CREATE OR ALTER TABLE sites AS SELECT 1 AS id;
--> ERROR [conflicting-clauses]
SELECT * FROM sites LIMIT 1;
--> 10 | north | true

--: test an AUTOINCREMENT column takes the values that it is given
CREATE TABLE events (id NUMBER(38,0) autoincrement start 1 increment 1 noorder, kind STRING);
CREATE TABLE others (id INT IDENTITY(1, 1) PRIMARY KEY);
INSERT INTO events VALUES (7, 'a');
SELECT * FROM events;
--> 7 | a
CREATE PIPE given AS COPY INTO events (id, kind) FROM (
  SELECT $1:id::INT, $1:kind::STRING FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')));
--< {"id": 8, "kind": "b"}
--< {"kind": "c"}
--> 8 | b
--> REJECTED 2 [not-null]: NULL value in column id, which is NOT NULL
--> PATH: id
--> VALUE: NULL
--> COLUMN: id

--: test but is never left without one
INSERT INTO events (kind) VALUES ('a');
--> ERROR [not-supported]
INSERT INTO events VALUES (DEFAULT, 'a');
--> ERROR [not-supported]
CREATE PIPE left_out AS COPY INTO events (kind) FROM (SELECT $1:kind FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')));
--> ERROR 0A000 [not-supported]: numbering the rows in column id is not supported
--> LINE 1: CREATE PIPE left_out AS COPY INTO events (kind) FROM (SELECT $1:kind FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')));
-->                                           ^^^^^^
--> DETAIL: It is declared autoincrement start 1 increment 1 noorder, but Penstock keeps no counters.
--> HINT: Give it a value, or declare it as STRING DEFAULT UUID_STRING().
CREATE PIPE by_name AS COPY INTO events FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE;
--> ERROR [not-supported]

--: test habits from elsewhere get advice
CREATE VIEW recent AS SELECT * FROM events;
--> ERROR 0A000 [not-supported]: CREATE VIEW is not supported
--> LINE 1: CREATE VIEW recent AS SELECT * FROM events;
-->         ^^^^^^^^^^^
--> HINT: A streaming pipe does not need it. Keep it in another script.
SELECT * FROM read_json_auto('events.json');
--> ERROR 42883 [unknown-function]: unknown function read_json_auto
--> LINE 1: SELECT * FROM read_json_auto('events.json');
-->                       ^^^^^^^^^^^^^^
--> DETAIL: The table functions are FLATTEN, EXPLODE, POSEXPLODE, UNNEST and EXPLODE_ARRAY.
--> HINT: Write FROM 'events.json' s, and read each record as s.$1.
SELECT * FROM events.json;
--> ERROR 42P01 [unknown-table]: table events.json does not exist
--> LINE 1: SELECT * FROM events.json;
-->                       ^^^^^^^^^^^
--> HINT: To read the file, put its name in single quotes: 'events.json'.
SELECT CURRENT_ROLE();
--> ERROR [not-supported]
