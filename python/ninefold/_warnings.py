"""Where the native module's warnings go."""

import logging
import sys
import warnings

_LOGGER = logging.getLogger("ninefold")
# Without a handler, `logging` would print each warning a second time.
_LOGGER.addHandler(logging.NullHandler())


class DataWarning(UserWarning):
    """A fault for which the command would exit with status 1, such as a malformed row."""

    __module__ = "ninefold"


def warn(message: str) -> None:
    """Warns at the first line of the stack that is not this package's."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, DataWarning, stacklevel=level)


def warn_and_log(message: str) -> None:
    _LOGGER.warning("%s", message)
    warn(message)
