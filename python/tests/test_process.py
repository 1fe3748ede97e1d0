"""Threads, signals, fork, and the installed command."""

import multiprocessing
import os
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import ninefold
import pytest

EMPTY = "." * 81
SCRIPT = Path(sysconfig.get_path("scripts")) / "ninefold"


@pytest.fixture(autouse=True)
def _ctrl_c_is_not_ignored():
    """A shell's background job starts with it ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def endless_file(tmp_path):
    os.mkfifo(tmp_path / "silent")
    ninefold.solve_file(tmp_path / "silent", tmp_path / "out.csv")


@pytest.mark.parametrize(
    "endless",
    [
        lambda _: ninefold.count(EMPTY, limit=10**15),
        lambda _: ninefold.count([EMPTY] * 4, limit=10**15, threads=2),
        lambda _: ninefold.generate(1, min_guesses=10**6, max_attempts=10**15, threads=1),
        endless_file,
    ],
    ids=["one thread", "two threads", "generate", "file"],
)
def test_other_threads_run_meanwhile_and_ctrl_c_is_answered(endless, tmp_path):
    # The timer needs the GIL to fire.
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} <= {"silent"}


def test_it_works_after_fork(made):
    assert ninefold.solve(made[0], threads=2).solutions == made[1]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        results = pool.map_async(ninefold.solve, [made[0]] * 4).get(timeout=60)
    assert [result.solutions for result in results] == [made[1]] * 4


def test_the_command_is_installed_with_its_exit_statuses(made):
    def status(*arguments, stdin):
        return subprocess.run(
            [SCRIPT, *arguments], input=stdin, text=True, capture_output=True
        ).returncode

    assert [
        status("solve", stdin=made[0][0]),
        status("solve", stdin="123"),
        status("x", stdin=""),
    ] == [0, 1, 2]


def test_the_command_answers_ctrl_c_without_a_traceback():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = ["env", "--default-signal=INT", SCRIPT, "generate", "-n", "1000M"]
    with subprocess.Popen(command, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert process.returncode == -signal.SIGINT
    assert errors.startswith("Interrupted after")
    assert "Traceback" not in errors


def test_a_few_puzzles_start_no_threads(made):
    for function in (ninefold.solve, ninefold.check, ninefold.count, ninefold.canonical):
        assert function(made[0][:4]).report["threads"] == 1
    assert ninefold.count([EMPTY] * 2, limit=1000, threads=2).report["threads"] == 2


def test_files_need_no_numpy():
    program = "import ninefold, sys; ninefold.generate_file(1, None); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
