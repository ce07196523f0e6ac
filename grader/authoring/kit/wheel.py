"""A wheel of part of the installed grader, made without build tools or a network."""

import base64
import hashlib
import io
import zipfile
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import grader
from grader.authoring.kit.requirements import (
    DISTRIBUTION,
    as_lines,
    graders_requirements,
    installed_version,
)

# The layers that students get. All that lies above them, and the bundled solutions, stays behind.
KIT_LAYERS = frozenset(
    {"student", "cases/__init__.py", "cases/drawing", "reports", "judge", "submission", "sandbox"}
    | {"assignment", "source", "problems"}
)
AUTOGRADER_LAYERS = KIT_LAYERS | {"confinement", "platforms/__init__.py", "platforms/gradescope.py"}


@dataclass(frozen=True)
class Wheel:
    """A wheel's file, and the requirement that only this content satisfies."""

    file_name: str
    requirement: str
    content: bytes


def build_wheel(layers: Collection[str]) -> Wheel:
    """Pack these folders and files of the grader, requiring only the packages that they import.

    The version ends in a hash of the content, so that pip replaces an earlier wheel.
    """
    installed = metadata.distribution(DISTRIBUTION)
    files = _package_files(layers)
    needs = [f"Requires-Python: {installed.metadata['Requires-Python']}"]
    sources = (content for name, content in files.items() if name.endswith(".py"))
    needs += [f"Requires-Dist: {line}" for line in graders_requirements(sources)]
    digest = hashlib.sha256("\n".join([_record(files), *needs]).encode()).hexdigest()
    # The letter stops pip from reading a hash of digits as a number and dropping its zeros.
    version = f"{installed_version(DISTRIBUTION)}+h{digest[:12]}"

    stem = f"{DISTRIBUTION.replace('-', '_')}-{version}"
    plugins = installed.entry_points.select(group="pytest11")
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
        "entry_points.txt": ["[pytest11]", *(f"{each.name} = {each.value}" for each in plugins)],
    }
    for name, lines in information.items():
        files[f"{stem}.dist-info/{name}"] = as_lines(lines)
    record = f"{stem}.dist-info/RECORD"
    files[record] = f"{_record(files)}{record},,\n".encode()
    return Wheel(f"{stem}-py3-none-any.whl", f"{DISTRIBUTION}=={version}", zip_bytes(files))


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


def _package_files(layers: Collection[str]) -> dict[str, bytes]:
    package = Path(grader.__file__).parent
    files = {f"grader/{path.name}": path.read_bytes() for path in sorted(package.glob("*.py"))}
    del files["grader/cli.py"]
    for layer in sorted(layers):
        if (package / layer).is_file():
            files[f"grader/{layer}"] = (package / layer).read_bytes()
        else:
            files |= files_under(package / layer, f"grader/{layer}")
    return files


def _record(files: Mapping[str, bytes]) -> str:
    lines = []
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        lines.append(f"{name},sha256={digest.decode()},{len(content)}\n")
    return "".join(lines)
