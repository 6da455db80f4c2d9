import datetime
import json

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from tests.readers.helpers import load, refusal, workbook

COLUMNS = {
    "text": ["N/A", "nan", None],
    "label": [1, 0, 1],
    "score": [0.5, float("nan"), 2.0],
    "ok": [True, False, None],
}
RECORDS = [
    ("N/A", "1", None, {"score": "0.5", "ok": "true"}),
    ("nan", "0", None, {"ok": "false"}),
    (None, "1", None, {"score": "2.0"}),
]


@pytest.mark.parametrize(
    "make", [pl.DataFrame, pl.LazyFrame, pd.DataFrame, pa.table, pa.record_batch]
)
def test_frames_of_every_kind_read_alike(make):
    assert load(make(COLUMNS)).records == RECORDS


def test_pandas_frames_may_mix_types_and_name_their_index():
    frame = pd.DataFrame({"text": ["a", 5], "label": [1, "-"]}, pd.Index(["x", "y"], name="id"))
    assert load(frame).records == [("a", "1", "x", {}), ("5", "-", "y", {})]


def test_other_objects_are_refused():
    assert "cannot be a dict" in refusal(COLUMNS)


def test_parquet_keeps_nested_values_as_json_and_says_what_it_cannot_keep(tmp_path):
    frame = pl.DataFrame(
        {
            "question": [{"stem": "Why?", "tags": ["a", None]}],
            "^day.*$": [datetime.date(2020, 1, 2)],
            "image": [{"bytes": b"\xff"}],
        }
    )
    frame.write_parquet(tmp_path / "a.parquet")
    corpus = load(tmp_path / "a.parquet", text_columns=("question.stem",))
    assert (corpus.texts, corpus.columns[0]["^day.*$"]) == (["Why?"], "2020-01-02")
    assert json.loads(corpus.columns[0]["question"]) == frame["question"][0]
    assert "'image'" in corpus.notes


def test_a_long_parquet_file_keeps_its_order(tmp_path):
    numbers = [str(number) for number in range(45_000)]
    pl.DataFrame({"text": numbers}).write_parquet(tmp_path / "a.parquet", row_group_size=7_000)
    assert load(tmp_path / "a.parquet").texts == numbers


def test_a_workbook_with_titles_gaps_and_typed_cells(write):
    rows = [[], ["Survey"], [], ["ID", "Text", "Label"], [1, "N/A", 1], [], [2, "null", "01"]]
    rows += [[12345678901234, "NULL", 0.5], [4, 2020, True]]
    corpus = load(write("a.xlsx", workbook(Notes=[["Made in March"]], Data=rows)))
    assert corpus.texts == ["N/A", "null", "NULL", "2020"]
    assert corpus.labels == ["1", "01", "0.5", "true"]
    assert corpus.ids == ["1", "2", "12345678901234", "4"]
    assert "row 6" in corpus.notes


def test_several_sheets_need_a_choice(write):
    path = write("a.xlsx", workbook(Train=[["text"], ["a"]], Dev=[["text"], ["b"]]))
    assert "'Train', 'Dev'" in refusal(path)
    assert load(path, sheet="dev").texts == load(path, sheet="2").texts == ["b"]
    assert "--sheet" in refusal(path, sheet="test")


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_json_as_pandas_arranges_it(write, orient):
    frame = pd.DataFrame({"text": ["a", "b"], "label": ["x", "y"]})
    corpus = load(write("a.json", frame.to_json(orient=orient, indent=2)))
    assert (corpus.texts, corpus.labels) == (["a", "b"], ["x", "y"])


@pytest.mark.parametrize(
    "document",
    [
        '["a", "b"]',
        '{"text": ["a", "b"], "n": [1, 2]}',
        '{"data": [{"text": "a"}, {"text": "b"}]}',
        '{\n "text": "a"\n}\n{\n "text": "b"\n}\n',
        '{"text": "a"}\n{"text": "b"}\n',
    ],
)
def test_other_json_arrangements(write, document):
    assert load(write("a.json", document)).texts == ["a", "b"]


def test_json_that_would_lose_records_is_refused(write):
    assert "occurs twice" in refusal(write("a.json", '{"1": {"text": "a"}, "1": {"text": "b"}}'))
    assert "'train', 'dev'" in refusal(write("b.json", '{"train": [{"a": 1}], "dev": [{"a": 2}]}'))
    assert "record 2" in refusal(write("c.json", '[{"text": "a"}, 5]'))
    assert "line 3" in refusal(write("d.json", '[\n{"text": "a"},\n{"text": oops}]'))
