"""What has been released, and so must keep working. `python -m tests.released` adds to it."""
