"""A wheel of part of the installed grader, made without build tools or a network."""

import base64
import hashlib
import io
import re
import zipfile
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import grader

DISTRIBUTION = "convex-grader"
# These hold references and mistakes, or checks of promises that would give answers away.
STAFF_ONLY = frozenset({"authoring", "bundled", "cli.py"})
COMMAND_LINE_REQUIREMENTS = frozenset({"click"})


@dataclass(frozen=True)
class Wheel:
    """A wheel's file, and the requirement that only this content satisfies."""

    file_name: str
    requirement: str
    content: bytes


def build_wheel(*, also_without: Collection[str] = ()) -> Wheel:
    """Pack the grader without its staff-only parts and the named top-level ones.

    The version ends in a hash of the content, so that pip replaces an earlier wheel.
    """
    installed = metadata.distribution(DISTRIBUTION)
    files = _package_files(STAFF_ONLY | set(also_without))
    needs = [f"Requires-Python: {installed.metadata['Requires-Python']}"]
    needs += [f"Requires-Dist: {line}" for line in runtime_requirements()]
    digest = hashlib.sha256("\n".join([_record(files), *needs]).encode()).hexdigest()
    # The letter stops pip from reading a hash of digits as a number and dropping its zeros.
    version = f"{installed.version.partition('+')[0]}+h{digest[:12]}"

    stem = f"{DISTRIBUTION.replace('-', '_')}-{version}"
    information = {
        "METADATA": [
            "Metadata-Version: 2.1",
            f"Name: {DISTRIBUTION}",
            f"Version: {version}",
            *needs,
        ],
        "WHEEL": [
            "Wheel-Version: 1.0",
            f"Generator: {DISTRIBUTION}",
            "Root-Is-Purelib: true",
            "Tag: py3-none-any",
        ],
        "entry_points.txt": ["[pytest11]"]
        + [
            f"{each.name} = {each.value}"
            for each in installed.entry_points.select(group="pytest11")
        ],
    }
    for name, lines in information.items():
        files[f"{stem}.dist-info/{name}"] = ("\n".join(lines) + "\n").encode()
    record = f"{stem}.dist-info/RECORD"
    files[record] = f"{_record(files)}{record},,\n".encode()
    return Wheel(f"{stem}-py3-none-any.whl", f"{DISTRIBUTION}=={version}", zip_bytes(files))


def runtime_requirements() -> list[str]:
    """Return what the grader needs to judge and report, with each line's markers."""
    return [
        line
        for line in metadata.requires(DISTRIBUTION) or []
        if "extra ==" not in line and re.split(r"[^\w.-]", line)[0] not in COMMAND_LINE_REQUIREMENTS
    ]


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    """Zip the files, always to the same bytes. Those that begin with ``#!`` are executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or else the mode is ignored.
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def files_under(folder: Path, prefix: str) -> dict[str, bytes]:
    """Read a folder's files, without caches and hidden ones, as ``prefix/relative/path``."""
    relative = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        f"{prefix}/{path.as_posix()}": (folder / path).read_bytes()
        for path in relative
        if not any(part == "__pycache__" or part.startswith(".") for part in path.parts)
    }


def _package_files(without: Collection[str]) -> dict[str, bytes]:
    files = files_under(Path(grader.__file__).parent, "grader")
    return {name: content for name, content in files.items() if name.split("/")[1] not in without}


def _record(files: Mapping[str, bytes]) -> str:
    lines = []
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        lines.append(f"{name},sha256={digest.decode()},{len(content)}\n")
    return "".join(lines)
