"""Makes sure that the grader in use is this kit's. There is nothing to edit here."""

import importlib
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

REQUIREMENTS = Path(__file__).resolve().parent.parent / "requirements.txt"


def is_current() -> bool:
    """Say whether the requirements are met. An instructor's whole grader serves for any kit."""
    lines = REQUIREMENTS.read_text("utf-8").splitlines()
    try:
        for package in filter(re.compile(r"[\w.-]+").fullmatch, lines):
            metadata.version(package)
        version = metadata.version("convex-grader")
    except metadata.PackageNotFoundError:
        return False
    from_a_kit = "+" in version
    return not from_a_kit or f"convex-grader=={version}" in lines


def install() -> None:
    """Install the kit's requirements for a notebook's kernel, unless they are there."""
    if not is_current():
        _run_pip()
    # On Colab, these are the starters of the modules that you write.
    modules = REQUIREMENTS.parent / "support" / "modules"
    for starter in modules.rglob("*.py"):
        own = REQUIREMENTS.parent / starter.relative_to(modules)
        if not own.exists():
            own.parent.mkdir(parents=True, exist_ok=True)
            own.write_bytes(starter.read_bytes())


def _run_pip() -> None:
    print("Installing the grader...", flush=True)
    command = [sys.executable, "-m", "pip", "install", "--quiet", "-r", str(REQUIREMENTS)]
    pip = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if pip.returncode != 0:
        raise RuntimeError(f"pip could not install the kit's requirements:\n{pip.stderr}")
    importlib.invalidate_caches()
    # After a corrected kit, the kernel still holds the earlier grader.
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]
