"""Draft a lab, and grade a class on it, through the commands."""

import csv
import json
import os
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pytest


@dataclass
class Drafted:
    home: Path
    said: str
    grader: object

    @property
    def folder(self):
        return self.home / "hw"

    def run(self, *arguments):
        done = self.grader(*arguments, cwd=self.home)
        assert done.returncode == 0, done.stdout + done.stderr
        return done

    def grade(self, answers):
        """Return each student's row of grades.csv. An answer is a script, or a notebook's cells."""
        (self.home / "class").mkdir(exist_ok=True)
        for student, answer in answers.items():
            save(self.home / "class" / student, answer)
        self.run("grade", "hw", "class", "--out", "results")
        with (self.home / "results" / "grades.csv").open(encoding="utf-8-sig") as sheet:
            return {row["student"]: row for row in csv.DictReader(sheet)}

    def lost(self, answers, names):
        """Return the names on which each student lost any of their 10 points."""
        rows = self.grade(answers)
        return {student: {n for n in names if float(row[n]) < 10} for student, row in rows.items()}


def save(stem, content, metadata=None):
    if isinstance(content, str):
        path, text = stem.with_suffix(".py"), content
    else:
        notebook = {"cells": content, "metadata": metadata or {}, "nbformat": 4}
        path, text = stem.with_suffix(".ipynb"), json.dumps(notebook)
    path.write_text(text, "utf-8")
    return path


@pytest.fixture(scope="session")
def seeded(tmp_path_factory):
    """An environment with our commands on its PATH, in which `grader new` always draws one seed."""
    start_up = tmp_path_factory.mktemp("start-up")
    (start_up / "sitecustomize.py").write_text("import secrets\nsecrets.token_hex = 'ab'.__mul__\n")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return {**os.environ, "PYTHONPATH": str(start_up), "PATH": path}


@pytest.fixture(scope="session")
def grader(grader, seeded):
    return partial(grader, env=seeded)


@pytest.fixture(scope="session")
def draft(grader, tmp_path_factory):
    def drafted(lab, files=None, metadata=None):
        home = tmp_path_factory.mktemp("course")
        (home / "week2").mkdir()
        for name, text in (files or {}).items():
            (home / "week2" / name).parent.mkdir(exist_ok=True)
            (home / "week2" / name).write_text(text, "utf-8")
        made = Drafted(home, "", grader)
        source = save(home / "week2" / "lab", lab, metadata)
        made.said = made.run("new", "hw", "--from", source).stdout
        return made

    return drafted
