"""Small corpora for tests."""

import json

import toolkit


def write_nli(path, records):
    """Write (premise, hypothesis, label) triples in SNLI's layout."""
    rows = (
        {"sentence1": premise, "sentence2": hypothesis, "gold_label": label, "pairID": f"p{number}"}
        for number, (premise, hypothesis, label) in enumerate(records)
    )
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def ingest_nli(folder, records, name="corpus", **options):
    source = write_nli(folder / f"{name}.jsonl", records)
    return toolkit.ingest(source, folder / f"{name}.duckdb", replace=True, **options)
