"""Checks what users pass, and turns it into what the extension module takes."""

import contextlib
import datetime
import itertools
import json
import os
import uuid
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from penstock import _native
from penstock._reports import Error


class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


class ArrowArray(Protocol):
    def __arrow_c_array__(self) -> tuple[object, object]: ...


class Readable(Protocol):
    def read(self) -> str | bytes: ...


FilePath: TypeAlias = os.PathLike[str]
Sql: TypeAlias = str | FilePath
Record: TypeAlias = Mapping[str, Any] | list[Any] | str | bytes
Items: TypeAlias = Iterable[Record] | ArrowArray | ArrowStream
Records: TypeAlias = Record | Items | FilePath | Iterable[FilePath] | Readable

_TEXT = (str, bytes, bytearray, memoryview)
_MAX_THREADS = 256


def wrong_type(name: str, wanted: str, given: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(given).__name__}")


def encode_text(name: str, text: object) -> bytes:
    if not isinstance(text, str):
        raise wrong_type(name, "a str", text)
    return text.encode()


def encode_token(offset_token: str | None) -> bytes | None:
    return None if offset_token is None else encode_text("offset_token", offset_token)


def encode_sql(sql: Sql) -> tuple[bytes, bytes]:
    """Return the text, and the file name for its diagnostics."""
    if isinstance(sql, os.PathLike):
        return Path(sql).read_bytes(), os.fsencode(sql)
    if not isinstance(sql, str):
        raise wrong_type("sql", "a str or a path", sql)
    return sql.encode(), b""


def encode_path(path: object) -> bytes:
    if not isinstance(path, os.PathLike):
        raise wrong_type("an item that follows a path", "a path", path)
    os.stat(path)  # For FileNotFoundError, as Python's own functions raise.
    name = os.fsencode(path)
    return b"./-" if name == b"-" else name  # The engine would read standard input.


def run_choices(rejects: bool, threads: int | None) -> _native.RunChoices:
    if threads is not None and not isinstance(threads, int):
        raise wrong_type("threads", "an int or None", threads)
    if threads is not None and not 1 <= threads <= _MAX_THREADS:
        raise ValueError(f"threads must be from 1 to {_MAX_THREADS}, not {threads}")
    return _native.RunChoices(check_flag("rejects", rejects), int(threads or 0))


def check_flag(name: str, flag: object) -> bool:
    if not isinstance(flag, bool):
        raise wrong_type(name, "True or False", flag)
    return flag


def _as_json(value: object) -> object:
    """Give a value that JSON lacks as the text that SQL casts back to it."""
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, Decimal | uuid.UUID):
        return str(value)
    if isinstance(value, bytes | bytearray):
        return value.hex()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a record cannot hold a value of type {type(value).__name__}")


_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_json).encode


def _encode_json_text(text: str | bytes | bytearray | memoryview) -> bytes:
    # A lone surrogate then costs its own record, as invalid UTF-8, rather than the whole run.
    return text.encode(errors="surrogatepass") if isinstance(text, str) else bytes(text)


def encode_record(record: object) -> bytes:
    if isinstance(record, _TEXT):
        return _encode_json_text(record)
    if isinstance(record, dict | list | Mapping):
        return _encode_json_text(_to_json(record))
    raise wrong_type("a record", "a dict, a list or JSON text", record)


def _is_arrow(records: object) -> bool:
    return hasattr(records, "__arrow_c_array__") or hasattr(records, "__arrow_c_stream__")


def encode_items(items: object) -> _native.Records:
    """Take each item of an iterable or an Arrow column as one record."""
    if hasattr(items, "__arrow_c_array__"):
        return _native.Records.arrow_array(*items.__arrow_c_array__())
    if hasattr(items, "__arrow_c_stream__"):
        return _native.Records.arrow_stream(items.__arrow_c_stream__())
    if isinstance(items, (*_TEXT, Mapping)) or not isinstance(items, Iterable):
        raise wrong_type("records", "an iterable of records or an Arrow column", items)
    return _native.Records.values(map(encode_record, items))


def encode_records(records: object) -> _native.Records:
    if _is_arrow(records):
        return encode_items(records)
    if isinstance(records, _TEXT):
        return _native.Records.text(_encode_json_text(records))
    if isinstance(records, Mapping | os.PathLike):
        records = [records]
    elif hasattr(records, "read"):
        return encode_records(records.read())
    if not isinstance(records, Iterable):
        raise wrong_type("records", "JSON text, a path, a file, dicts or an Arrow column", records)

    rest = iter(records)
    first = list(itertools.islice(rest, 1))
    items = itertools.chain(first, rest)
    if first and isinstance(first[0], os.PathLike):
        return _native.Records.files([encode_path(path) for path in items])
    return encode_items(items)


@contextlib.contextmanager
def file_name_hint(given: object) -> Iterator[None]:
    """Say why a file name that was given as a str has failed as text."""
    try:
        yield
    except Error as error:
        if isinstance(given, str) and os.path.exists(given):
            error.add_note(f"A str is taken as text. To read that file, pass pathlib.Path({given!r}).")
        raise
