"""Plain ``pytest`` in a checkout runs the tests and grades the reference on every assignment."""

import pytest


def pytest_configure(config: pytest.Config) -> None:
    # Without the plugin the assignments would be passed over, and the run would still be green.
    if not config.pluginmanager.has_plugin("convex-grader"):
        raise pytest.UsageError("convex-grader is not installed here; run `make test`")
