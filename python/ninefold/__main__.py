"""The `ninefold` command."""

import signal
import sys

from ninefold import _native


def main() -> int:
    # The command answers Ctrl-C itself, and Python must not raise it again afterwards.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(sys.argv[1:], [sys.executable, "-m", "ninefold"])


if __name__ == "__main__":
    sys.exit(main())
