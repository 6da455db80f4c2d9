"""The floor: import Polars and DuckDB, and parse the five needed columns with a given schema.

python parse_only.py CORPUS.jsonl
"""

import sys

import duckdb  # noqa: F401
import polars as pl

columns = ["sentence1", "sentence2", "gold_label", "pairID", "captionID"]
print(pl.read_ndjson(sys.argv[1], schema=dict.fromkeys(columns, pl.String)).height)
