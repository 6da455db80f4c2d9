"""Per-annotator labels and writers, on top of any layout."""
