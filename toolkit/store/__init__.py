"""The DuckDB file: opening, versioning and replacing it safely."""
