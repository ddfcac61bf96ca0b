"""Things that tests need from outside the repository. Outside CI, a test that lacks one is skipped."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"


def missing(what):
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI must have it")
    pytest.skip(f"{what} is missing")


def shared(relative):
    """A file or folder of the public corpora and recordings, which are read in place."""
    path = SHARED / relative
    if not path.exists():
        missing(f"../shared/{relative}")
    return path
