"""cases.lock: every test's cases as JSON, one to a line. Large arrays lie in cases.npz."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from grader.assignment.case import Case, Pool, array_key, decode, digest, encode
from grader.assignment.folder import ARRAYS_FILE, LOCK_FILE
from grader.atomic import write_atomically
from grader.errors import UserError

# Format 2 is format 1 with arrays in a second file, and is written only if there are any.
FORMAT = 2
MAX_BYTES = 50_000_000
MAX_ARRAY_BYTES = 250_000_000


class DamagedLock(UserError):
    """The file is not a lock that any release wrote."""


@dataclass(frozen=True)
class LockedTest:
    """``recipe`` digests the YAML that the cases came from, and ``code`` its strategies."""

    recipe: str
    code: str
    reference: str
    public: list[Case]
    hidden: list[Case]
    # What the cases were drawn from. It never leaves the instructor.
    seed: int | None = None
    # Whether the reference calls an oracle in some hidden case.
    reference_asks: bool = False


@dataclass(frozen=True)
class Survivor:
    """A mutant that passes. The greater its weight, the likelier a gap in the ranges."""

    weight: float
    edit: str


@dataclass(frozen=True)
class Findings:
    """What the search for a function's cases found. It never leaves the instructor."""

    mutants: int = 0
    caught: int = 0
    survivors: list[Survivor] = field(default_factory=list)
    # Digests of all that the search depended on, and of the rules by which it judged.
    inputs: str = ""
    rules: str = ""


@dataclass(frozen=True)
class Lock:
    # By function, then by test.
    tests: dict[str, dict[str, LockedTest]]
    # The digest of each file of the assignment's own Python; "" for one that must stay absent.
    files: dict[str, str]
    # Set in a kit or an autograder, where there is nothing to lock from.
    sealed_revision: str = ""
    public_only: bool = False
    # Of everything above, as read.
    checksum: str = ""
    # For each borrowed function, its lender's tests and points when it was locked.
    borrowed: dict[str, dict[str, float]] = field(default_factory=dict)
    # Likewise, the credit of each of its hints.
    borrowed_credit: dict[str, dict[str, float]] = field(default_factory=dict)
    # By function. Locks of earlier releases have none.
    findings: dict[str, Findings] = field(default_factory=dict)


def write_lock(folder: Path, lock: Lock) -> None:
    pool: Pool = {}
    text = _text(lock, pool)
    arrays = {key: value for key, value in pool.items() if isinstance(value, np.ndarray)}
    _check_size("arrays", sum(array.nbytes for array in arrays.values()), MAX_ARRAY_BYTES)
    if arrays:
        write_atomically(folder / ARRAYS_FILE, _npz_bytes(arrays))
    write_atomically(folder / LOCK_FILE, text.encode())
    if not arrays:
        (folder / ARRAYS_FILE).unlink(missing_ok=True)


def _text(lock: Lock, pool: Pool) -> str:
    head: dict[str, object] = {
        "files": lock.files,
        "sealed": lock.sealed_revision,
        "public_only": lock.public_only,
    }
    if lock.borrowed:
        head["borrowed"] = lock.borrowed
    if lock.borrowed_credit:
        head["borrowed_credit"] = lock.borrowed_credit
    lines = [head]
    for function, tests in lock.tests.items():
        if function in lock.findings:
            lines.append({"findings": function, **asdict(lock.findings[function])})
        for name, test in tests.items():
            lines += _test_lines(function, name, test, pool)
    texts = {key: text for key, text in pool.items() if isinstance(text, str)}
    lines += [{"stored": key, "base64": text} for key, text in texts.items()]
    body = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    _check_size("cases", len(body), MAX_BYTES)
    version = 1 if len(texts) == len(pool) else FORMAT
    return json.dumps({"format": version, "checksum": digest(body)}) + "\n" + body


def _test_lines(function: str, name: str, test: LockedTest, pool: Pool) -> list[dict[str, object]]:
    origin = {"recipe": test.recipe, "code": test.code, "reference": test.reference}
    lines: list[dict[str, object]] = [{"function": function, "test": name, **origin}]
    if test.seed is not None:
        lines[0]["seed"] = test.seed
    if test.reference_asks:
        lines[0]["asks"] = True
    for part, cases in (("public", test.public), ("hidden", test.hidden)):
        for case in cases:
            values, expected = encode(case.values, pool), encode(case.expected, pool)
            lines.append({part: case.id, "values": values, "expected": expected})
            if case.mistakes:
                lines[-1]["mistakes"] = dict(case.mistakes)
    return lines


def _check_size(what: str, size: int, limit: int) -> None:
    if size > limit:
        raise UserError(
            f"the {what} take {size:,} bytes, past the limit of {limit:,}; "
            "ask for fewer or smaller ones"
        )


def _npz_bytes(arrays: Mapping[str, NDArray[np.generic]]) -> bytes:
    """As ``np.savez`` writes them, but undated, so that the same arrays give the same file."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for key, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{key}.npy"), "w") as member:
                np.save(member, array)
    return buffer.getvalue()


def _read_arrays(path: Path) -> Pool:
    try:
        with np.load(path) as archive:
            arrays = dict(archive)
    except FileNotFoundError:
        raise DamagedLock(f"{path}, which holds the lock's large arrays, is missing") from None
    except (ValueError, OSError, EOFError, zipfile.BadZipFile):
        raise DamagedLock(f"{path} is damaged") from None
    # Filed under what they really hold, so that an array which was changed is not found.
    return {array_key(array): array for array in arrays.values()}


def read_lock(path: Path) -> Lock:
    # Twice the limit leaves room for the carriage returns that Git may add on Windows.
    if path.stat().st_size > 2 * MAX_BYTES:
        raise DamagedLock(f"{path} is larger than any lock")
    try:
        first, _, body = path.read_text("utf-8").partition("\n")
        header = json.loads(first)
        if header["format"] > FORMAT:
            raise UserError(f"{path} was made by a newer grader; upgrade convex-grader")
        if header["checksum"] != digest(body):
            raise ValueError("wrong checksum")
    except (ValueError, KeyError, TypeError):
        raise DamagedLock(f"{path} is damaged or was edited by hand") from None
    head, *lines = map(json.loads, body.splitlines())
    pool = {line["stored"]: line["base64"] for line in lines if "stored" in line}
    if header["format"] > 1:
        pool |= _read_arrays(path.with_name(ARRAYS_FILE))
    try:
        tests = _read_tests(lines, pool)
    except KeyError:
        raise DamagedLock(f"{path} does not go with the {ARRAYS_FILE} beside it") from None
    return Lock(
        tests,
        head["files"],
        sealed_revision=head["sealed"],
        public_only=head["public_only"],
        checksum=header["checksum"],
        borrowed=head.get("borrowed", {}),
        borrowed_credit=head.get("borrowed_credit", {}),
        findings={
            line["findings"]: msgspec.convert(line, Findings)
            for line in lines
            if "findings" in line
        },
    )


def _read_tests(lines: list[dict[str, Any]], pool: Pool) -> dict[str, dict[str, LockedTest]]:
    tests: dict[str, dict[str, LockedTest]] = {}
    for line in lines:
        if "function" in line:
            test = LockedTest(
                recipe=line["recipe"],
                code=line["code"],
                reference=line["reference"],
                public=[],
                hidden=[],
                seed=line.get("seed"),
                reference_asks=line.get("asks", False),
            )
            tests.setdefault(line["function"], {})[line["test"]] = test
        elif "values" in line:
            part = "public" if "public" in line else "hidden"
            values, expected = decode(line["values"], pool), decode(line["expected"], pool)
            mistakes = {name: tuple(sketch) for name, sketch in line.get("mistakes", {}).items()}
            getattr(test, part).append(Case(line[part], values, expected, mistakes))
    return tests


def refuse_sealed(folder: Path, lock: Lock) -> None:
    if lock.sealed_revision:
        raise UserError(f"{folder} belongs to a kit or an autograder; use the original assignment")
