import logging
import subprocess
import sys
import warnings

import ninefold
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from ninefold._files import augment_part


@pytest.fixture
def source(made, tmp_path):
    rows = (
        f"{n},{puzzle},{answer}\n" for n, (puzzle, answer) in enumerate(zip(*made, strict=True))
    )
    (tmp_path / "in.csv").write_text("id,quiz,answer\n" + "".join(rows))
    return tmp_path / "in.csv"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.csv"


def test_writing_options_are_the_flags(source, out, command):
    options = {"columns": ["status", "clues"], "keep": "id", "no_output_header": True}
    ninefold.solve_file(source, out, to="tsv", puzzle_column=2, **options)
    flags = ["--columns", "status,clues", "--keep", "id", "--no-output-header", "--to", "tsv"]
    assert out.read_text() == command("solve", source, *flags)


@pytest.mark.parametrize(
    ("write", "options"),
    [
        (lambda puzzle: puzzle.replace("0", "q").encode(), {"blank": "q"}),
        (lambda puzzle: puzzle.lstrip("0").encode(), {"pad_zeros": True}),
        (lambda puzzle: f"Solve {puzzle} now".encode(), {"extract": True}),
        (lambda puzzle: f"<a>{puzzle}</a>".encode(), {"from_": "text"}),
        (lambda puzzle: f"я!{puzzle}".encode("cp1251"), {"delimiter": "!", "encoding": "cp1251"}),
    ],
)
def test_reading_options_are_the_flags(made, tmp_path, out, write, options):
    (tmp_path / "in.txt").write_bytes(b"\n".join(map(write, made[0])))
    report = ninefold.solve_file(tmp_path / "in.txt", out, to="lines", **options)
    assert (out.read_text().split(), report["warnings"]) == (made[1], [])


def test_answers_are_detected_named_or_ignored(source):
    def boards_right(**options):
        return ninefold.check_file(source, None, **options)["check"]["score"]["boards_right"]

    assert boards_right() == boards_right(answer_column="answer") == 300
    assert boards_right(no_answers=True) == 0


def test_a_file_in_parts_is_augmented_as_a_whole_one(source, tmp_path, out):
    header, *lines = source.read_text().splitlines(keepends=True)
    (tmp_path / "rest.csv").write_text(header + "".join(lines[120:]))
    ninefold.augment_file(source, out, copies=2, seed=1)
    whole = out.read_text().split()
    augment_part(tmp_path / "rest.csv", out, first_row=120, copies=2, seed=1)
    assert out.read_text().split()[1:] == whole[1 + 240 :]


def test_dedupe_against_other_files(made, source, tmp_path, out):
    train = tmp_path / "train.txt"
    train.write_text("\n".join(ninefold.augment(made[0][1:]).puzzles))
    assert ninefold.dedupe_file(source, out, against=train)["dropped"] == 299
    assert out.read_text().split() == source.read_text().split()[:2]
    assert ninefold.dedupe_file(source, out, against=[train], exact=True)["dropped"] == 0
    with pytest.raises(ValueError, match="also an input"):
        ninefold.dedupe_file(source, train, against=train)

    train.write_text("a,b\n" + f"{made[0][0]},{made[0][1]}\n" * 3)
    with pytest.raises(ValueError, match="against_column="):
        ninefold.dedupe_file(source, out, against=train)
    assert ninefold.dedupe_file(source, out, against=train, against_column="b")["dropped"] == 1


def test_count_lists_solutions(tmp_path, out):
    (tmp_path / "in.txt").write_text("." * 81)
    ninefold.count_file(tmp_path / "in.txt", out, limit=7, list=True, to="lines")
    assert len(set(out.read_text().split())) == 7


def test_warnings_reach_the_caller_the_logger_and_the_report(made, tmp_path, out, caplog):
    (tmp_path / "in.txt").write_text("\n".join([*made[0], made[0][0].replace("0", "q")]))
    with pytest.warns(ninefold.DataWarning, match='in.txt:301: .*blank="q"') as caught:
        report = ninefold.solve_file(tmp_path / "in.txt", out, to="lines", keep="all")
    assert [str(warning.message) for warning in caught] == report["warnings"]
    assert "columns= and keep= do nothing" in report["notes"][0]
    assert {warning.filename for warning in caught} == {__file__}
    assert caplog.record_tuples == [("ninefold", logging.WARNING, it) for it in report["warnings"]]


def test_a_warning_is_printed_once(tmp_path):
    (tmp_path / "in.txt").write_text("12345\n")
    program = "import ninefold; ninefold.solve_file('in.txt', None)"
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert ran.stderr.count(b"expected 81 cells") == 1


@pytest.mark.parametrize("bad_rows", [1, 20])
def test_a_warning_that_is_an_error_leaves_the_old_file(tmp_path, out, made, bad_rows):
    (tmp_path / "in.txt").write_text("\n".join([*made[0], *["12345"] * bad_rows]))
    out.write_text("old")
    with warnings.catch_warnings():
        warnings.simplefilter("error", ninefold.DataWarning)
        with pytest.raises(ninefold.DataWarning):
            ninefold.solve_file(tmp_path / "in.txt", out)
    assert out.read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_a_remedy_names_the_argument(made, tmp_path, out):
    digits = np.array([[int(cell) for cell in puzzle] for puzzle in made[0]])
    np.save(tmp_path / "tokens.npy", digits + 1)
    with pytest.raises(ValueError, match="token_offset=1"):
        ninefold.solve_file(tmp_path / "tokens.npy", out)
    np.savez(tmp_path / "sets.npz", north=digits, south=digits[:5])
    with pytest.raises(ValueError, match="member="):
        ninefold.solve_file(tmp_path / "sets.npz", out)
    assert ninefold.solve_file(tmp_path / "sets.npz", out, member="south.npy")["puzzles"] == 5


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"to": "xml"}, ValueError, "to must be one of"),
        ({"from_": "xml"}, ValueError, "from_ must be one of"),
        ({"columns": ["colour"]}, ValueError, "columns= takes"),
        ({"delimiter": "1"}, ValueError, "delimiter"),
        ({"blank": "1"}, ValueError, "blank"),
        ({"encoding": "morse"}, ValueError, "encoding"),
        ({"answer_column": "answer", "no_answers": True}, ValueError, "cannot be used with"),
        ({"colour": 1}, TypeError, r"check_file\(\) got an unexpected keyword argument 'colour'"),
    ],
)
def test_a_wrong_option_raises_and_writes_nothing(source, out, options, error, message):
    with pytest.raises(error, match=message):
        ninefold.check_file(source, out, **options)
    assert list(source.parent.iterdir()) == [source]


def test_system_errors_keep_their_types(made, source, tmp_path, out):
    for absent in (tmp_path / "absent", made[0][0]):
        with pytest.raises(FileNotFoundError):
            ninefold.solve_file(absent, out)
    with pytest.raises(FileNotFoundError):
        ninefold.solve_file(source, tmp_path / "absent" / "out.csv")
    with pytest.raises(IsADirectoryError):
        ninefold.solve_file(source, tmp_path)


def test_an_archive_may_have_text_scalars_and_masks_beside_its_boards(tmp_path):
    boards = ninefold.generate(2, seed=1, container="numpy").puzzles
    np.savez(tmp_path / "a.npz", puzzle=boards, name=['a,"b', "é"], version=3, mask=boards > 0)
    ninefold.solve_file(tmp_path / "a.npz", tmp_path / "a.csv", columns="status", keep="name")
    assert (tmp_path / "a.csv").read_text() == 'status,name\nunique,"a,""b"\nunique,é\n'
    np.save(tmp_path / "mask.npy", boards > 0)
    with pytest.raises(ValueError, match="booleans"):
        ninefold.solve_file(tmp_path / "mask.npy", None)


def test_a_transposed_tensor_is_read_as_the_board_that_it_shows(tmp_path):
    made = ninefold.generate(3, seed=1, container="numpy")
    stored = made.puzzles.reshape(3, 9, 9).transpose(0, 2, 1).reshape(3, 81)
    kind = pa.fixed_shape_tensor(pa.uint8(), (9, 9), permutation=(1, 0))
    column = pa.ExtensionArray.from_storage(kind, pa.array(stored.tolist(), kind.storage_type))
    pq.write_table(pa.table({"puzzle": column}), tmp_path / "a.parquet")
    ninefold.solve_file(tmp_path / "a.parquet", tmp_path / "a.npy")
    assert (np.load(tmp_path / "a.npy") == made.solutions).all()
