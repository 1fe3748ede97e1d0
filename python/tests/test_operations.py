import doctest
import pickle
from pathlib import Path

import ninefold
import numpy as np
import pytest

EMPTY = "." * 81


def test_the_example_in_the_docstring_runs():
    assert doctest.testmod(ninefold) == (0, 3)


@pytest.mark.parametrize("page", ["python.md", "variants.md"])
def test_the_examples_in_the_manual_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = Path(__file__).parents[2] / "docs" / page
    failed, tried = doctest.testfile(str(manual), False)
    assert failed == 0 < tried


def test_solver_options():
    assert ninefold.solve(EMPTY, first=True).statuses == "solved"
    assert ninefold.solve(EMPTY, smallest=True).solutions.startswith("123456789456789123")
    assert ninefold.solve(EMPTY, max_guesses=0).statuses == "gave_up"
    for wrong in ({"threads": 0}, {"threads": -1}, {"max_guesses": -1}):
        with pytest.raises(ValueError, match=next(iter(wrong))):
            ninefold.solve(EMPTY, **wrong)


def test_results_can_be_pickled(made):
    assert pickle.loads(pickle.dumps(ninefold.solve(made[0]))).solutions == made[1]


def test_check_judges_and_scores(made):
    puzzles, (right, other, *_) = made[0][:1] * 3 + [EMPTY], made[1]
    checked = ninefold.check(puzzles, [right, other, None, other])
    assert checked.problems == [None, "wrong_answer", "missing_answer", "multiple"]
    score = checked.report["check"]["score"]
    assert (score["boards_right"], score["boards"], score["cells"]) == (2, 4, 243)
    assert ninefold.check(puzzles).problems == [None, None, None, "multiple"]
    with pytest.raises(ValueError, match="4 puzzles but 1 answers"):
        ninefold.check(puzzles, [right])


def test_count_stops_at_the_limit(made):
    counted = ninefold.count([made[0][0], EMPTY, "1" * 81, "oops"], limit=500)
    assert counted.counts == [1, 500, 0, None]
    assert counted.limit_reached == [False, True, False, None]
    assert counted.statuses == ["unique", "multiple", "invalid", "malformed"]


def test_generate_and_augment_equal_the_command(made, command):
    def rows(boards):
        return [f"{p},{s}" for p, s in zip(boards.puzzles, boards.solutions, strict=True)]

    generated = ninefold.generate(600, seed=7, clues=(30, 34), symmetry="mirror", threads=3)
    flags = ["-n", 600, "--seed", 7, "--clues", "30..34", "--symmetry", "mirror"]
    assert rows(generated) == command("generate", *flags).split()[1:]

    table = "".join(f"{p},{s}\n" for p, s in zip(*made, strict=True))
    expected = command("augment", "--copies", 3, "--seed", 2, stdin=table).split()[1:]
    assert rows(ninefold.augment(*made, copies=3, seed=2)) == expected


def test_generate_fills_any_container_and_refuses_the_impossible():
    texts = ninefold.generate(5, seed=3, container="arrow").puzzles.to_pylist()
    digits = ninefold.generate(5, seed=3, container="numpy").puzzles
    assert ["".join(map(str, row)).replace("0", ".") for row in digits] == texts
    for wrong in ({"clues": 16}, {"symmetry": "spiral"}, {"container": "bag"}):
        with pytest.raises(ValueError, match=next(iter(wrong))):
            ninefold.generate(1, **wrong)


def test_copies_share_a_canonical_form():
    puzzles = ninefold.generate(20, seed=4, container="numpy").puzzles.reshape(-1, 9, 9)
    copies = ninefold.augment(puzzles, copies=100)
    assert copies.solutions is None
    assert len(np.unique(copies.puzzles, axis=0)) == 2000
    forms = ninefold.canonical(puzzles).puzzles
    np.testing.assert_array_equal(ninefold.canonical(copies.puzzles).puzzles, forms.repeat(100, 0))
    odd = ninefold.canonical(["5" + EMPTY[1:], "oops"])
    assert (odd.puzzles, odd.statuses) == (["0" * 80 + "1", None], ["ok", "malformed"])


def test_solve_file_streams_as_the_command_does(made, command, tmp_path, caplog):
    source, result = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text("id;quiz\n" + "".join(f"{n};{p}\n" for n, p in enumerate(made[0])))
    ninefold.solve_file(source, result, keep="id")
    assert result.read_text() == command("solve", source, "--keep", "id")

    (tmp_path / "bad.txt").write_text("12345\n")
    report = ninefold.solve_file([source, tmp_path / "bad.txt"], str(result))
    assert (report["puzzles"], report["statuses"]["malformed"]) == (301, 1)
    assert "bad.txt:1: expected 81 cells" in caplog.text
    with pytest.raises(FileNotFoundError, match="absent"):
        ninefold.solve_file(tmp_path / "absent", result)
    with pytest.raises(ValueError, match="also an input"):
        ninefold.solve_file(source, source)


def test_a_path_is_no_set_to_compare_against(made):
    with pytest.raises(ValueError, match="dedupe_file"):
        ninefold.dedupe(made[0], against="train.csv")


@pytest.mark.parametrize("clues", ["30..32", range(30, 40, 5)])
def test_clues_are_a_number_or_a_pair(clues):
    with pytest.raises(ValueError, match="a number or a pair"):
        ninefold.generate(1, clues=clues)


def test_every_solver_and_instruction_set_gives_the_same_solutions(made, tmp_path):
    puzzles, solutions = made
    for solver in ("lanes", "single", "candidates"):
        result = ninefold.solve(puzzles[:5], solver=solver, isa="portable")
        assert result.solutions == solutions[:5]
        assert (result.report["solver"], result.report["isa"]) == (solver, "portable")
    assert ninefold.count(puzzles[:1], solver="single").report["solver"] == "single"
    report = ninefold.generate_file(5, tmp_path / "a.csv", seed=1, isa="portable")
    assert report["isa"] == "portable"
    assert ninefold.check_file(tmp_path / "a.csv", None, solver="lanes")["solver"] == "lanes"
    with pytest.raises(ValueError, match="solver must be one of `auto`"):
        ninefold.solve(puzzles, solver="quick")
    with pytest.raises(ValueError, match="isa must be one of `auto`"):
        ninefold.solve(puzzles, isa="mmx")
