"""A batch Sudoku engine.

>>> import ninefold
>>> made = ninefold.generate(3, seed=1)
>>> ninefold.solve(made.puzzles).statuses
['unique', 'unique', 'unique']
"""

import importlib
from typing import TYPE_CHECKING

from ninefold._native import VERSION as __version__

__all__ = [
    "Backtracked",
    "Boards",
    "Checked",
    "Compared",
    "Counted",
    "DataWarning",
    "Depths",
    "Explained",
    "Rated",
    "Selected",
    "Solved",
    "Statistics",
    "__version__",
    "augment",
    "augment_file",
    "canonical",
    "canonical_file",
    "check",
    "check_file",
    "count",
    "count_file",
    "dedupe",
    "dedupe_file",
    "depth",
    "explain",
    "explain_file",
    "generate",
    "generate_file",
    "rate",
    "rate_file",
    "select",
    "select_file",
    "solve",
    "solve_file",
    "stats",
    "stats_file",
]

if TYPE_CHECKING:
    from ninefold._files import (
        augment_file,
        canonical_file,
        check_file,
        count_file,
        dedupe_file,
        explain_file,
        generate_file,
        rate_file,
        select_file,
        solve_file,
        stats_file,
    )
    from ninefold._memory import (
        augment,
        canonical,
        check,
        count,
        dedupe,
        depth,
        explain,
        generate,
        rate,
        select,
        solve,
        stats,
    )
    from ninefold._results import (
        Backtracked,
        Boards,
        Checked,
        Compared,
        Counted,
        Depths,
        Explained,
        Rated,
        Selected,
        Solved,
        Statistics,
    )
    from ninefold._warnings import DataWarning
else:

    def __getattr__(name: str) -> object:
        # Importing NumPy takes longer than most runs of the command, which has no use for it.
        if name not in __all__:
            raise AttributeError(f"module 'ninefold' has no attribute {name!r}")
        if name[0].isupper():
            module = "_warnings" if name.endswith("Warning") else "_results"
        else:
            module = "_files" if name.endswith("_file") else "_memory"
        globals()[name] = getattr(importlib.import_module(f"ninefold.{module}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
