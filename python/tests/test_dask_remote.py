"""Sources and destinations on other file systems, against a mock of S3."""

import uuid

import fsspec
import ninefold
import ninefold.dask
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from moto.server import ThreadedMotoServer

pytestmark = pytest.mark.timeout(120)


@pytest.fixture(scope="module")
def options():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
        server.start()
        endpoint = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
        yield {"key": "testing", "secret": "testing", "endpoint_url": endpoint}
        server.stop()


@pytest.fixture
def s3(options):
    return fsspec.filesystem("s3", **options)


@pytest.fixture
def bucket(s3):
    name = f"s3://{uuid.uuid4().hex}"
    s3.mkdir(name)
    return name


def rows(s3, folder):
    return [row for path in s3.find(folder) for row in s3.read_text(path).splitlines()[1:]]


@pytest.mark.parametrize("pattern", ["", "/", "/**/*"])
def test_a_dataset_goes_from_bucket_to_bucket(client, made, options, s3, bucket, pattern):
    s3.pipe_file(f"{bucket}/in/a[1].csv", "\n".join(made[0][:100]).encode())
    s3.pipe_file(f"{bucket}/in/deep/b.txt", "\n".join([*made[0][100:], "oops"]).encode())
    s3.pipe_file(f"{bucket}/in/_SUCCESS", b"")
    s3.call_s3("put_object", Bucket=bucket.removeprefix("s3://"), Key="in/deep/")
    report = ninefold.dask.solve(f"{bucket}/in{pattern}", f"{bucket}/out", storage_options=options)
    names = [path.split("/", 2)[2] for path in s3.find(f"{bucket}/out")]
    assert names == ["a[1].csv", "deep/b.csv"]
    assert [row.split(",")[1] for row in rows(s3, f"{bucket}/out")] == [*made[1], ""]
    assert report["warnings"][0].startswith(f"{bucket}/in/deep/b.txt:201: ")


@pytest.mark.parametrize("form", ["csv", "parquet"])
def test_workers_fetch_their_blocks_of_one_file(client, made, options, s3, bucket, tmp_path, form):
    puzzles, source = made[0] * 30, tmp_path / f"in.{form}"
    if form == "parquet":
        table = pa.table({"id": range(len(puzzles)), "puzzle": puzzles})
        pq.write_table(table, source, row_group_size=500)
    else:
        lines = (f'"{number}\n",{puzzle}\r\n' for number, puzzle in enumerate(puzzles))
        source.write_bytes(("id,puzzle\r\n" + "".join(lines)).encode("utf-8-sig"))
    s3.put_file(source, url := f"{bucket}/in.{form}")
    wanted = {"seed": 1, "copies": 1, "columns": ["line", "puzzle"], "keep": ["id"]}
    ninefold.augment_file(source, tmp_path / "whole.csv", **wanted)
    blocks = {"blocksize": source.stat().st_size // 4, "extension": "csv"}
    ninefold.dask.augment(url, f"{bucket}/out", storage_options=options, **blocks, **wanted)
    assert len(s3.find(f"{bucket}/out")) > 3
    assert rows(s3, f"{bucket}/out") == (tmp_path / "whole.csv").read_text().splitlines()[1:]


def test_either_side_may_be_local(client, made, options, bucket, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(made[0]))
    there = {"extension": "parquet", "destination_options": options}
    ninefold.dask.solve(tmp_path / "in.txt", f"{bucket}/solved", **there)
    report = ninefold.dask.check(f"{bucket}/solved", tmp_path / "out", storage_options=options)
    assert report["check"]["score"]["boards_right"] == 300
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["in.parquet"]


def test_a_file_system_with_folders_gets_its_results_by_a_rename(client, made, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(made[0]))
    within = {"path": str(tmp_path), "target_protocol": "file"}
    ninefold.dask.solve("dir://in.txt", "dir://out", storage_options=within)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["in.csv"]


def test_mistakes_raise_as_they_do_for_folders(client, made, options, s3, bucket):
    s3.pipe_file(f"{bucket}/in/a.csv", b"prose\nand more prose\nand no puzzle")
    s3.pipe_file(f"{bucket}/old/b.csv", b"")
    for source, destination, error, message in [
        ("none", "out", FileNotFoundError, "no such file"),
        ("in", "", ValueError, "holds files of the source"),
        ("in", "old", FileExistsError, f"{bucket}/old/b.csv"),
        ("in", "out", ValueError, f"{bucket}/in/a.csv"),
    ]:
        with pytest.raises(error, match=message):
            ninefold.dask.solve(
                f"{bucket}/{source}", f"{bucket}/{destination}", storage_options=options
            )
    assert not s3.find(f"{bucket}/out")
