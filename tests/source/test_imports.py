import ast

import pytest

from grader.source.imports import imported_names, imports_within


@pytest.mark.parametrize(
    ("text", "root", "bound_name", "target"),
    [
        ("import a.b", "a", "a", "a"),
        ("import a.b as c", "a", "c", "a.b"),
        ("from a.b import c", "a", "c", "a.b.c"),
        ("def f():\n from .a import b as c", "a", "c", ".a.b"),
    ],
)
def test_what_an_import_binds(text, root, bound_name, target):
    (found,) = imports_within([ast.parse(text)])
    assert (found.root, found.bound_name, found.target) == (root, bound_name, target)


def test_relative_imports_count_only_within_a_package():
    tree = ast.parse("import os.path\nfrom . import c\nfrom ..d import e")
    assert imported_names([tree], "a.b") == ["os.path", "a.b", "a.b.c", "a.d", "a.d.e"]
    assert imported_names([tree]) == ["os.path"]
