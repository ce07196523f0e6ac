import errno

import pytest

from grader.atomic import replacing, write_atomically


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    write_atomically(tmp_path / "file", b"old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "file") as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"file": b"old"}


def test_a_full_disk_names_the_file(tmp_path):
    path = tmp_path / "grades.csv"
    with pytest.raises(OSError, match=r"No space left: .*grades\.csv"), replacing(path):
        raise OSError(errno.ENOSPC, "No space left")


def test_a_link_is_replaced_and_its_target_left_alone(tmp_path):
    (tmp_path / "mine").write_text("mine")
    (tmp_path / "file").symlink_to(tmp_path / "mine")
    write_atomically(tmp_path / "file", b"new")
    assert [(tmp_path / name).read_text() for name in ("mine", "file")] == ["mine", "new"]
