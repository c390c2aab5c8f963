"""Today's interfaces keep every frozen promise."""

import doctest
from importlib import import_module

import pytest

from chalicelib.api.openapi import document

from . import interfaces
from .breaks import api_breaks, input_breaks, python_breaks
from .snapshots import SNAPSHOTS, every_snapshot, read

INTENDED_BREAKS = {"commands.index-players is gone", "stored.Player.name_listed is gone"}  # migrations do their work


def test_the_first_release_is_frozen():
    assert "0.1.0" in [snapshot.name for snapshot in SNAPSHOTS]


@every_snapshot
def test_the_api_breaks_no_client(snapshot):
    assert api_breaks(read(snapshot, "openapi"), document()) == []


@every_snapshot
@pytest.mark.parametrize("part", ["commands", "settings", "levels", "stored"])
def test_what_was_accepted_still_is_and_means_the_same(snapshot, part):
    breaks = input_breaks(read(snapshot, "interfaces")[part], getattr(interfaces, part)(), part)
    assert [each for each in breaks if each not in INTENDED_BREAKS] == []


@every_snapshot
def test_the_public_python_names_break_no_caller(snapshot):
    assert python_breaks(read(snapshot, "interfaces")["python"], interfaces.python()) == []


@pytest.mark.parametrize(("module", "names"), interfaces.public_names().items())
def test_a_public_module_exports_what_the_manual_names(module, names):
    assert set(import_module(f"chalicelib.{module}").__all__) == {name.partition(".")[0] for name in names}


def test_the_manuals_examples_are_true():
    outcome = doctest.testfile(str(interfaces.MANUAL), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 0) == (0, True)
