"""Databases, and the shortcuts that make one."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from penstock import _native
from penstock._arguments import (
    ArrowStream,
    FilePath,
    Record,
    Sql,
    check_flag,
    encode_items,
    encode_path,
    encode_records,
    encode_sql,
    encode_text,
    file_name_hint,
    wrong_type,
)
from penstock._pipe import Pipe
from penstock._reports import Diagnostic, SqlWarning
from penstock._rows import Rows

TableRows: TypeAlias = Iterable[Record] | str | bytes | FilePath | ArrowStream


class Database:
    """Tables in memory, and pipes. Any thread may use it. SQL is a str, or the path of a script."""

    def __init__(self) -> None:
        self._native = _native.Database()

    def execute(self, sql: Sql) -> Rows:
        """Run statements, raising at the first that fails, and return the rows of the last."""
        with file_name_hint(sql):
            rows = self._native.execute(*encode_sql(sql))
        _warn(rows.warnings())
        return Rows(rows)

    def check(self, sql: Sql, *, snowflake: bool = False) -> list[Diagnostic]:
        """Return every error and warning that can be found without running or changing anything.

        `snowflake=True` also refuses what Penstock adds to Snowflake's pipes.
        """
        return self._native.check(*encode_sql(sql), check_flag("snowflake", snowflake))

    def pipe(self, name: str | None = None) -> Pipe:
        """Return a pipe or an output stream. Without a name, there must be only one."""
        return Pipe(self, self._native.pipe(b"" if name is None else encode_text("name", name)))

    def load(self, table: str, rows: TableRows) -> int:
        """Add rows to a table by column name, and return how many.

        They are dicts, JSON text, any Arrow table, or the path of a CSV, JSON or Parquet file or folder.
        """
        name = encode_text("table", table)
        if isinstance(rows, os.PathLike):
            path = encode_path(rows)
            files = [os.fsdecode(file) for file in _native.files_at(path)]
            if not any(map(_is_parquet, files)):
                return self._native.load_file(name, path)
            rows = _read_parquet(files)
        if hasattr(rows, "__arrow_c_stream__"):
            return self._native.load_arrow(name, rows.__arrow_c_stream__())
        if isinstance(rows, str | bytes):
            with file_name_hint(rows):
                return self._native.load_records(name, encode_records(rows))
        if isinstance(rows, Mapping) or not isinstance(rows, Iterable):
            raise wrong_type("rows", "a list of dicts, JSON text, a path or an Arrow table", rows)
        return self._native.load_records(name, encode_items(rows))


def compile(sql: Sql, *, pipe: str | None = None, tables: Mapping[str, TableRows] | None = None) -> Pipe:
    """Run a script in a new `Database`, load `tables` into it, and return its pipe.

    That is the pipe or output stream named `pipe`; or else the SELECT that the script ends with;
    or else the only pipe or output stream that it makes.
    """
    if tables is not None and not isinstance(tables, Mapping):
        raise wrong_type("tables", "a dict from names to rows", tables)
    database = Database()
    with file_name_hint(sql):
        query, diagnostics = database._native.define(*encode_sql(sql))
    _warn(diagnostics)
    for name, rows in (tables or {}).items():
        database.load(name, rows)
    return Pipe(database, query) if query is not None and pipe is None else database.pipe(pipe)


def check(sql: Sql, *, snowflake: bool = False) -> list[Diagnostic]:
    """Return the errors and warnings of a script, as `Database.check()` does in an empty database."""
    return Database().check(sql, snowflake=snowflake)


def _warn(diagnostics: list[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        warnings.warn(str(diagnostic), SqlWarning, stacklevel=3)


def _is_parquet(file: str) -> bool:
    if not os.path.isfile(file):  # What is read from a FIFO is gone.
        return False
    with open(file, "rb") as opened:
        return opened.read(4) == b"PAR1"


def _read_parquet(files: list[str]) -> ArrowStream:
    """The package holds no Arrow C++, so this is left to the user's own."""
    try:
        import pyarrow.parquet
    except ImportError as error:
        raise ImportError(f"reading {files[0]} needs PyArrow: pip install pyarrow") from error
    parts = [pyarrow.parquet.ParquetFile(file).read() for file in files]
    table: ArrowStream = pyarrow.concat_tables(parts, promote_options="permissive")
    return table
