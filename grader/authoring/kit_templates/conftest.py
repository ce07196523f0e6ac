"""Loads the grader, or says how to install it. There is nothing to edit here."""

import runpy
import sys
from pathlib import Path

import pytest


def pytest_addoption(pluginmanager: pytest.PytestPluginManager) -> None:
    installation = runpy.run_path(str(Path(__file__).parent / "support" / "installation.py"))
    if not installation["is_current"]():
        raise pytest.UsageError(
            f"This kit's requirements are not installed for {sys.executable}. "
            "Run: python -m pip install -r requirements.txt"
        )
    pluginmanager.import_plugin("convex-grader", consider_entry_points=True)
