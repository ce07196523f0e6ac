"""How much one student may hand in, and the refusal that ends the reading of their entry."""

from typing import Literal

MEGABYTE = 1_000_000

SOURCE_BYTES = 2 * MEGABYTE
# A notebook is mostly pictures, which are skipped. Its code counts as one source file.
NOTEBOOK_BYTES = 100 * MEGABYTE
ALL_SOURCE_BYTES = 10 * MEGABYTE
ARCHIVE_BYTES = 200 * MEGABYTE
ALL_READ_BYTES = 500 * MEGABYTE
# An archive's count includes any virtual environment in it; the count of files does not.
ARCHIVE_ENTRIES = 100_000
FILES = 20_000
CODE_FILES = 2_000
MODULES = 100
ARCHIVE_DEPTH = 4
FOLDER_DEPTH = 40
# What is kept for a marker to read.
OUTPUT_CHARACTERS = 5_000
# Pictures count as base64, so this is 75 MB of photos.
WRITING_BYTES = 100 * MEGABYTE
DOCUMENT_BYTES = 50 * MEGABYTE
CANDIDATES = 8

Status = Literal["graded", "no-code", "ambiguous", "too-large", "unreadable"]


class Refusal(Exception):
    """Why a student's files cannot be graded until a person has looked at them."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(status, reason)
        self.status = status
        self.reason = reason


def check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise Refusal("too-large", f"{what} is over the limit of {limit // MEGABYTE} MB.")


def check_count(what: str, count: int, limit: int) -> None:
    if count > limit:
        raise Refusal("too-large", f"There are more than {limit:,} {what}, which is the limit.")
