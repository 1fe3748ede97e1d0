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


@pytest.fixture(scope="module")
def client():
    """A Dask cluster of two worker processes, on the loopback address."""
    from distributed import Client, LocalCluster

    on_loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    # The scheduler serves a few HTTP routes even without its dashboard.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            scheduler_kwargs=scheduler,
            env={"AWS_EC2_METADATA_DISABLED": "true"},
            **on_loopback,
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client
