"""A kit and an autograder of convex-gd, and environments that hold their wheels."""

import os
import shutil
import site
import subprocess
import sysconfig
import venv
from pathlib import Path

import pytest


class Environment:
    """A new environment that borrows this one's libraries, so installing needs no network."""

    def __init__(self, folder):
        venv.create(folder, symlinks=os.name != "nt")
        places = {"base": folder, "platbase": folder}
        self.python = Path(sysconfig.get_path("scripts", vars=places), "python")
        self.site_packages = Path(sysconfig.get_path("purelib", vars=places))
        (self.site_packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    def run(self, *arguments, **options):
        words = [self.python, *map(str, arguments)]
        return subprocess.run(words, capture_output=True, **{"encoding": "utf-8", **options})

    def install(self, requirements):
        pip = self.run("-m", "pip", "install", "--no-index", "--no-compile", "-r", requirements)
        assert pip.returncode == 0, pip.stderr


@pytest.fixture(scope="session")
def new_environment():
    return Environment


@pytest.fixture(scope="session")
def built_kit(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "kit"
    built = grader("kit", "convex-gd", "--out", folder)
    assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture
def kit(built_kit, tmp_path):
    return Path(shutil.copytree(built_kit, tmp_path / "Zoë's home work"))


@pytest.fixture(scope="session")
def student(built_kit, tmp_path_factory):
    """An environment with the kit's own wheel, installed from outside the kit's folder."""
    environment = Environment(tmp_path_factory.mktemp("student") / "my environment")
    environment.install(built_kit / "requirements.txt")
    return environment
