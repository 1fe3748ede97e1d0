import subprocess
import sys

import ninefold
import pytest


@pytest.fixture(scope="session")
def made():
    """Puzzles with zeros for blanks, many of them leading, and their solutions."""
    generated = ninefold.generate(300, seed=1)
    return [puzzle.replace(".", "0") for puzzle in generated.puzzles], generated.solutions


@pytest.fixture(scope="session")
def command():
    def run(*arguments, stdin=""):
        words = [sys.executable, "-m", "ninefold", *map(str, arguments)]
        return subprocess.run(words, input=stdin, capture_output=True, text=True, check=True).stdout

    return run
