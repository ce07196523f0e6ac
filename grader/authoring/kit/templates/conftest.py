"""Loads the grader, or says how to install it. There is nothing to edit here."""

import runpy
import sys
from pathlib import Path

import pytest

KIT = Path(__file__).parent
# The course's modules, which lie both here and in tests/, hold no tests, whatever their names.
collect_ignore = [
    str(path)
    for path in (KIT / "tests").rglob("*.py")
    if (KIT / path.relative_to(KIT / "tests")).exists()
]


def pytest_addoption(pluginmanager: pytest.PytestPluginManager) -> None:
    installation = runpy.run_path(str(KIT / "support" / "installation.py"))
    if not installation["is_current"]():
        raise pytest.UsageError(
            f"This kit's requirements are not installed for {sys.executable}. "
            "Run: python -m pip install -r requirements.txt"
        )
    pluginmanager.import_plugin("convex-grader", consider_entry_points=True)


def pytest_configure(config: pytest.Config) -> None:
    """Let `pytest solution.py` grade that file, in which pytest itself would find no tests."""
    if len(config.args) != 1:
        return
    file, _, function = config.args[0].partition("::")
    path = config.invocation_params.dir / file
    is_test = path.match("test_*.py") or path.match("*_test.py")
    if path.suffix in (".py", ".ipynb") and not is_test:
        config.option.submission = str(path)
        config.option.keyword = config.option.keyword or function
        config.args[:] = [str(KIT / "tests" / "assignment.yaml")]
