"""An operation with its options, and the part of a dataset that one task runs it on."""

import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ninefold._calls import PartPath
from ninefold._results import Report
from ninefold.dask._listing import File


class Block(NamedTuple):
    """Bytes of text, or row groups of Parquet."""

    start: int
    end: int
    first_line: int


class Part(NamedTuple):
    file: File
    # Without a block it is the whole file, and nothing more is known.
    block: Block | None = None
    # The bytes that are needed to read the block.
    ranges: Sequence[range] | None = None
    rows: int | None = None


class Job(NamedTuple):
    # `solve_file` or one of its siblings.
    function: Callable[..., Report]
    options: Mapping[str, Any]
    has_several_files: bool

    def with_options(self, **more: Any) -> "Job":
        return self._replace(options={**self.options, **more})

    def run(self, path: str, part: Part, result: Path) -> Report:
        """`path` is the part's file, or a local copy."""
        return self._call(path, part, "read", result)

    def survey(self, path: str, part: Part, action: Literal["locate", "measure"]) -> dict[str, int]:
        """Asks about the file as this job reads it. An empty file has no answer."""
        inputs = self._call(path, part, action, None)["input"]
        return dict(inputs[0].get("survey", {})) if inputs else {}

    def columns(self, path: str, file: File) -> list[str]:
        inputs = self._call(path, Part(file), "locate", None)["input"]
        return list(inputs[0]["columns"]) if inputs else []

    def _call(self, path: str, part: Part, action: str, result: Path | None) -> Report:
        # A file's name need not be UTF-8, but JSON must.
        name = str(part.file.location).encode(errors="surrogateescape").decode(errors="replace")
        request = {
            "name": name,
            "action": action,
            "has_other_files": self.has_several_files,
            "block": part.block and part.block._asdict(),
        }
        return self.function(PartPath(path, json.dumps(request)), result, threads=1, **self.options)
