"""The real corpora that some tests read. They are not part of the repository."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("SKEWLENS_SHARED", Path(__file__).resolve().parents[2] / "shared"))


def shared(relative):
    """The path of a shared file, or a skipped test where it is missing."""
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"needs {relative} in {SHARED} (set SKEWLENS_SHARED to its folder)")
    return path
