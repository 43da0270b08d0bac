import errno
import os
import stat
from pathlib import Path

import pytest

from wordmath import WordmathError
from wordmath.files import atomic, refuse_overwriting, write_text


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.mark.parametrize(("given", "expected"), [(0o600, 0o600), (0o440, 0o640), (0o777, 0o644)])
def test_a_new_file_is_no_more_readable_than_its_source(tmp_path, given, expected):
    (source := tmp_path / "in").touch()
    source.chmod(given)
    with atomic(tmp_path / "out", [source]) as partial:
        assert mode(partial) == 0o600
    assert mode(tmp_path / "out") == expected


def test_an_existing_file_keeps_its_mode_and_a_link_stays_one(tmp_path):
    (real := tmp_path / "real").touch(0o640)
    (link := tmp_path / "link").symlink_to(real)
    write_text(link, "new")
    assert link.is_symlink() and real.read_text() == "new" and mode(real) == 0o640


def test_two_writers_do_not_share_a_temporary_file(tmp_path):
    path = tmp_path / ("长" * 80)
    with atomic(path) as first:
        first.write_text("first")
        write_text(path, "second")
    assert path.read_text() == "first" and list(tmp_path.iterdir()) == [path]


def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    write_text(path := tmp_path / "out", "old")
    with pytest.raises(WordmathError, match="out could not be written: the disk is"), atomic(path):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_text(pipe, "through")
    assert os.read(reader, 99) == b"through" and pipe.is_fifo()
    os.close(reader)


def test_an_output_that_is_an_input_is_refused_by_any_name(tmp_path):
    write_text(source := tmp_path / "model" / "1" / "model.json", "{}")
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    for name in ("soft", "hard", "model/1/../1/model.json", "new/../soft"):
        for inputs in ([source], [tmp_path / "model"]):
            with pytest.raises(WordmathError, match="would overwrite the input"):
                refuse_overwriting([None, tmp_path / name], inputs)
    with pytest.raises(WordmathError, match="two outputs"):
        refuse_overwriting([tmp_path / "new", tmp_path / "model/../new"], [])
    refuse_overwriting([tmp_path / "model" / "new", Path("-")], [tmp_path, tmp_path / "absent"])
