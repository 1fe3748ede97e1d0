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
    "Boards",
    "Checked",
    "Counted",
    "Solved",
    "__version__",
    "augment",
    "canonical",
    "check",
    "count",
    "generate",
    "solve",
    "solve_file",
]

if TYPE_CHECKING:
    from ninefold._jobs import augment, canonical, check, count, generate, solve, solve_file
    from ninefold._results import Boards, Checked, Counted, Solved
else:

    def __getattr__(name: str) -> object:
        # Importing NumPy takes longer than most runs of the command, which has no use for it.
        if name not in __all__:
            raise AttributeError(f"module 'ninefold' has no attribute {name!r}")
        module = "_results" if name[0].isupper() else "_jobs"
        globals()[name] = getattr(importlib.import_module(f"ninefold.{module}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
