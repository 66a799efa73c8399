"""TOML text for changed data that keeps the comments and the order of the file that it came from."""

from __future__ import annotations

import tomllib
from collections.abc import MutableMapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError


def to_toml(data: dict[str, Any], original: str = "") -> str:
    if original:
        try:
            document = tomlkit.parse(original)
            _update(document, tomllib.loads(original), data, 0)
            text = document.as_string()
            if tomllib.loads(text) == data:
                return text
        except (TOMLKitError, ValueError):
            pass
    # Where the layout cannot take the change, the data matters more than its arrangement.
    comments = [line for line in original.splitlines() if line.lstrip().startswith("#")]
    document = tomlkit.document()
    _update(document, {}, data, 0)
    return "".join(f"{line}\n" for line in comments) + document.as_string()


def _update(table: MutableMapping[str, Any], old: dict[str, Any], new: dict[str, Any], depth: int) -> None:
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if key not in old:
            inline = isinstance(table, tomlkit.items.InlineTable)
            table[key] = _inline(value) if inline else _item(value, depth)
        else:
            _change(table, key, old[key], value, depth)


def _change(holder: Any, key: str | int, old: Any, new: Any, depth: int) -> None:
    if isinstance(old, dict) and isinstance(new, dict):
        _update(holder[key], old, new, depth + 1)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (was, now) in enumerate(zip(old, new, strict=True)):
            _change(holder[key], index, was, now, depth)
    elif old != new or type(old) is not type(new):
        holder[key] = _item(new, depth)


def _item(value: Any, depth: int) -> Any:
    if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
        tables = tomlkit.aot()
        for each in value:
            tables.append(_item(each, 0))
        return tables
    if not isinstance(value, dict):
        return value
    if depth and not any(isinstance(each, dict) for each in value.values()):
        return _inline(value)
    table = tomlkit.table()
    for key, each in value.items():
        table[key] = _item(each, depth + 1)
    return table


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(each) for key, each in value.items()})
    return table
