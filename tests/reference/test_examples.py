"""The examples in the reference's docstrings are true."""

import doctest
import importlib
import pkgutil

import pytest

import reference

MODULES = [module.name for module in pkgutil.iter_modules(reference.__path__, "reference.")]


@pytest.mark.parametrize("name", MODULES)
def test_docstring_examples_give_what_they_show(name):
    results = doctest.testmod(importlib.import_module(name))
    assert results.attempted > 0
    assert results.failed == 0
