"""A path on any of fsspec's file systems."""

import os
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import fsspec
from fsspec.implementations.local import LocalFileSystem

StorageOptions = Mapping[str, Any] | None

_COLLAPSED_URL = re.compile(r"(\w{2,}):/[^/]")


@dataclass(frozen=True)
class Location:
    fs: fsspec.AbstractFileSystem
    path: str

    @staticmethod
    def of(given: str | os.PathLike[str], storage_options: StorageOptions) -> "Location":
        text = os.fspath(given)
        if "://" in text:
            return Location(*fsspec.url_to_fs(text, **(storage_options or {})))
        # `Path("s3://bucket")` is `s3:/bucket`, which would be a local folder.
        if (found := _COLLAPSED_URL.match(text)) and found[1] in fsspec.available_protocols():
            raise ValueError(f"{text}: pass a URL as a string with `://`, not as a Path")
        return Location(LocalFileSystem(), Path(text).expanduser().absolute().as_posix())

    @property
    def is_local(self) -> bool:
        return isinstance(self.fs, LocalFileSystem)

    @property
    def parent(self) -> "Location":
        return self.at(posixpath.dirname(self.without_query))

    @property
    def without_query(self) -> str:
        """A URL's query is no part of a file's name, and may be a secret."""
        is_web = self.path.startswith(("http://", "https://"))
        return self.path.partition("?")[0] if is_web else self.path

    def at(self, path: str) -> "Location":
        return Location(self.fs, path)

    def resolved(self) -> "Location":
        """The one spelling of its path, by which it can be compared with others."""
        return self.at(Path(self.path).resolve().as_posix()) if self.is_local else self

    def __truediv__(self, name: str) -> "Location":
        return self.at(posixpath.join(self.path, name))

    def __str__(self) -> str:
        return self.path if self.is_local else str(self.fs.unstrip_protocol(self.without_query))
