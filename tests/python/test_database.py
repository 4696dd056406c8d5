"""Compiling, checking, and filling tables."""

import pickle

import pyarrow as pa
import pyarrow.parquet
import pytest

import penstock

SOURCE = "TABLE(DATA_SOURCE(TYPE => 'STREAMING'))"
DEVICES = [{"id": 1, "room": "attic"}, {"id": 2, "room": "shed"}]


def rooms(pipe):
    return [row["room"] for row in pipe.run({"device": n, "values": [0]} for n in (1, 2, 3)).to_dicts()]


def test_an_error_names_its_file_and_shows_the_caret(tmp_path):
    script = tmp_path / "pipe.sql"
    script.write_text(f"CREATE TABLE t (n INT);\nSELECT nonesuch($1) FROM {SOURCE};")
    with pytest.raises(penstock.Error) as raised:
        penstock.compile(script)
    [diagnostic] = raised.value.diagnostics
    assert (diagnostic.file, diagnostic.line, diagnostic.column) == (str(script), 2, 8)
    assert raised.value.code == diagnostic.code
    assert "\n               ^^^^^^^^" in str(raised.value)
    assert penstock.check(script) == [diagnostic]


@pytest.mark.parametrize("sql", ["SELECT nonesuch()", "SELECT 'x'::INT", f"SELECT $1::INT FROM {SOURCE}"])
def test_errors_cross_processes(sql):
    with pytest.raises(penstock.Error) as raised:
        penstock.compile(sql).run('"x"')
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy), copy.code) == (raised.type, str(raised.value), raised.value.code)


def test_check_changes_nothing(readings_sql):
    database = penstock.Database()
    assert database.check(readings_sql) == []
    with pytest.raises(penstock.Error):
        database.pipe()


def test_check_can_hold_a_pipe_to_snowflake():
    sql = f"""CREATE TABLE t (n INT);
              CREATE PIPE p AS COPY INTO t (n) FROM (SELECT e.value::INT FROM {SOURCE} s, explode(s.$1:a) e);"""
    assert penstock.check(sql) == []
    assert [each.severity for each in penstock.check(sql, snowflake=True)] == ["error"]


def test_a_script_may_end_with_a_query():
    pipe = penstock.compile(f"""
        CREATE TABLE devices (id INT PRIMARY KEY RELY, room STRING);
        INSERT INTO devices VALUES (2, 'shed');
        SELECT d.room FROM {SOURCE} s LEFT JOIN devices d ON d.id = s.$1:device::INT;  -- The end.
    """)
    assert (pipe.name, rooms(pipe)) == (None, [None, "shed", None])


def test_one_of_several_pipes_is_chosen_by_name(readings_sql):
    sql = readings_sql + f"CREATE PIPE other AS COPY INTO devices (id) FROM (SELECT 1 FROM {SOURCE});"
    assert penstock.compile(sql, pipe="other").name == "other"
    with pytest.raises(penstock.Error, match="load_readings"):
        penstock.compile(sql)


def test_only_feed_fills_the_table(readings):
    readings.run({"device": 1, "values": [1]})
    readings.feed({"device": 1, "values": [2]})
    with pytest.raises(penstock.RecordError):
        readings.feed([{"device": 1, "values": [3]}, "{"])
    assert readings.database.execute("SELECT celsius FROM readings").to_dicts() == [{"celsius": 2}]


def test_a_run_sees_rows_loaded_since_the_last(readings):
    assert rooms(readings) == ["attic", None, None]
    assert readings.database.load("devices", DEVICES[1:]) == 1
    assert rooms(readings) == ["attic", "shed", None]


@pytest.mark.parametrize(
    "rows",
    [
        DEVICES,
        '[{"id": 1, "room": "attic"}, {"id": 2, "room": "shed"}]',
        pa.Table.from_pylist(DEVICES),
        pa.record_batch({"ROOM": ["attic", "shed"], "unused": [0, 0], "ID": ["1", "2"]}),
        penstock.Database().execute("SELECT * FROM (VALUES (1, 'attic'), (2, 'shed')) v (id, room)"),
    ],
)
def test_tables_from_memory(readings_sql, rows):
    assert rooms(penstock.compile(readings_sql, tables={"devices": rows})) == ["attic", "shed", None]


@pytest.mark.parametrize("name", ["devices.csv", "devices.parquet", "parts"])
def test_tables_from_files(readings_sql, tmp_path, name):
    (tmp_path / "devices.csv").write_bytes("\ufeffID,Room\r\n1,attic\r\n2,shed\r\n".encode())
    pa.parquet.write_table(pa.Table.from_pylist(DEVICES), tmp_path / "devices.parquet")
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/_SUCCESS").touch()
    for row in DEVICES:
        pa.parquet.write_table(pa.Table.from_pylist([row]), tmp_path / f"parts/{row['id']}.parquet")
    assert rooms(penstock.compile(readings_sql, tables={"devices": tmp_path / name})) == [
        "attic",
        "shed",
        None,
    ]


def test_a_table_refuses_bad_rows_and_keeps_none(readings):
    with pytest.raises(penstock.Error, match='no column named "room"'):
        readings.database.load("devices", pa.table({"id": [2], "rom": ["shed"]}))
    with pytest.raises(penstock.Error, match='no record has a key named "room"'):
        readings.database.load("devices", [{"id": 2, "rom": "shed"}])
    with pytest.raises(penstock.Error, match='no record has a key named "room"'):
        readings.database.load("devices", '{"id": 2, "rom": "shed"}')
    with pytest.raises(penstock.Error, match="three"):
        readings.database.load("devices", [DEVICES[1], {"id": "three"}])
    assert rooms(readings) == ["attic", None, None]


def test_explain(readings):
    assert "devices" in readings.explain()
    assert "define" in readings.explain("llvm")
    with pytest.raises(ValueError, match="plan, sql"):
        readings.explain("tree")
