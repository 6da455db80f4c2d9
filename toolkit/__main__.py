"""The program's entry. Settings for the whole process belong here, never in the library."""

import gc
import os
import sys

# At Python's default of 700, a short command collects again and again while it imports.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def run() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from toolkit.cli import main

    try:
        main()
    finally:
        _drop_unwritten_output()
        # Spares the collections at exit. Files are closed by now.
        gc.freeze()


def _drop_unwritten_output() -> None:
    """After a full disk was reported, Python would try again at exit and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(1) from None


if __name__ == "__main__":
    run()
