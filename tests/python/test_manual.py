"""The examples of the docstrings and of docs/python.md."""

import doctest
import importlib
import pkgutil
from pathlib import Path

import matplotlib as mpl

import crossflip


def test_the_docstrings_examples_run():
    names = [module.name for module in pkgutil.iter_modules(crossflip.__path__, "crossflip.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["crossflip", *names]]
    assert not any(result.failed for result in results)
    assert sum(result.attempted for result in results) > len(crossflip.__all__)


def test_the_manuals_examples_run():
    mpl.use("agg")
    result = doctest.testfile(str(Path(__file__).parents[2] / "docs/python.md"), module_relative=False)
    assert result.attempted > 0
    assert not result.failed
