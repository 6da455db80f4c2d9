import gzip
import json
import random

import pytest

from tests.readers.helpers import jsonl, load, nli, refusal
from toolkit.readers.formats import json_values
from toolkit.readers.formats.jsonl_slices import slice_lines


def test_values_are_kept_as_typed(write):
    typed = ["1.50", "1e3", "-0", "1.0", "12345678901234567890123", "true", '["a", 1.10, null]']
    lines = "".join(f'{{"text": "N/A", "label": "01", "value": {value}}}\n' for value in typed)
    corpus = load(write("a.jsonl", lines))
    assert [columns["value"] for columns in corpus.columns] == typed
    assert (set(corpus.texts), set(corpus.labels)) == ({"N/A"}, {"01"})


def test_a_key_and_a_dash_first_seen_late_are_read(write, small_pieces):
    records = [{"premise": "p", "hypothesis": "h", "label": n % 3} for n in range(300)]
    records[250] |= {"genre": "late", "label": "-"}
    corpus = load(write("a.jsonl", jsonl(records)))
    assert [(n, kept) for n, kept in enumerate(corpus.columns) if kept] == [
        (250, {"genre": "late"})
    ]
    assert corpus.labels == [None if n == 250 else str(n % 3) for n in range(300)]


def test_a_late_key_in_place_of_an_unread_parse_is_read(write):
    records = [nli(0, sentence1_parse="(S)"), nli(1, sentence1_notes="(S)")]
    assert load(write("a.jsonl", jsonl(records))).columns == [{}, {"sentence1_notes": "(S)"}]


def test_a_label_column_first_seen_late_is_read(write, small_pieces):
    records = [{"text": f"text {n}"} for n in range(300)] + [{"text": "last", "vote": "yes"}]
    assert load(write("a.jsonl", jsonl(records)), label_column="vote").labels[-2:] == [None, "yes"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"sentence1": "a", "sentence2": ', "not valid JSON"),
        ('{"sentence1": "a", "sentence2": "b", "sentence1": "c"}', "occurs twice"),
        ('{"sentence1": "a", "sentence2": "b"}{"sentence1": "c"}', "not valid JSON"),
        ('{"sentence1": "a\\q", "sentence2": "b"}', "not valid JSON"),
        ('["a", "b"]', "not a JSON object"),
        ('{"sentence1": ' + "[" * 50_000 + "]" * 50_000 + "}", "nested deeper"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_line_is_named_or_listed(write, small_pieces, line, cause):
    good = jsonl(map(nli, range(100)))
    path = write("a.jsonl", f"{good}\n{line}\n{good}")
    message = refusal(path)
    assert all(part in message for part in ("a.jsonl, line 102", cause, "--skip-bad"))
    corpus = load(path, skip_bad=True)
    assert (len(corpus.texts), corpus.skipped_lines) == (200, [102])
    assert corpus.reading.skipped[0].content == line[:1000]


def test_a_bad_first_line_is_a_bad_line(write):
    path = write("export", "oops\n" + jsonl(map(nli, range(3))))
    assert "line 1" in refusal(path)
    assert len(load(path, skip_bad=True).texts) == 3


def test_truncated_files_are_errors(write):
    content = jsonl(map(nli, range(500))).encode()
    assert "line 500" in refusal(write("a.jsonl", content[:-20]))
    packed = write("a.jsonl.gz", gzip.compress(content)[:-30])
    assert "truncated" in refusal(packed, skip_bad=True)


def test_half_a_character_is_replaced_with_a_note(write):
    corpus = load(write("a.jsonl", '{"text": "ok \\ud83d\\ude00"}\n{"text": "cut \\ud83d"}\n'))
    assert corpus.texts == ["ok 😀", "cut \ufffd"]
    assert "line 2" in corpus.notes


def test_a_missing_text_is_kept_and_counted(write):
    corpus = load(write("a.jsonl", jsonl([nli(0), {"sentence1": "alone"}, {}])))
    assert corpus.texts[1:] == [("alone", None), (None, None)]
    assert "'hypothesis': 2 (first:" in corpus.notes


@pytest.mark.parametrize("batch_bytes", [1, 3_000, 2**26])
def test_batch_size_changes_nothing(write, small_pieces, batch_bytes):
    records = [nli(n, **({"extra": "x"} if n % 70 == 69 else {})) for n in range(150)]
    corpus = load(write("a.jsonl", jsonl(records)), batch_bytes=batch_bytes)
    assert corpus.ids == [record["pairID"] for record in records]
    assert corpus.columns == [{"extra": "x"} if "extra" in record else {} for record in records]
    assert (len(corpus.batches) > 3) == (batch_bytes < 2**26)


@pytest.mark.parametrize("separators", [(", ", ": "), (",", ":")])
def test_ordinary_lines_need_no_python(separators):
    records = [
        {"a": 'She said: "no": \\ é 😀\n', "long key of many words": n / 3, "c": ["x, y", ",", 1]}
        for n in range(5)
    ] + [{"c": [], "a": None}, {"a": ": "}]
    piece = jsonl(records, separators=separators).encode()
    sliced = slice_lines(piece, dict.fromkeys(records[0], True))
    assert not sliced.doubtful.any()
    assert sliced.frame["a"].to_list() == [record["a"] for record in records]
    assert json.loads(sliced.frame["c"][0]) == records[0]["c"]


def test_every_sliced_line_is_what_a_real_parser_reads():
    chance = random.Random(1)
    keys = {"a": True, "b": True, "unread": False, "a_long_key_b": True, ": ": True, "": True}
    values = ['"x"', '""', '"é"', '"\\""', '"\\\\"', '"\\u00e9"', '"\\ud83d\\ude00"', "1.50", "-0"]
    values += ["null", "true", '["x", 1]', '[",","]"]', "[]", '{"a": "b"}', '"\\"a\\": "', '":"']
    debris = [*'"\\:, {}[]é\t0e.-', '"a": ', '"b":', "\\u", "\\ud83d", '", "', "null"]
    lines = []
    for _ in range(30_000):
        comma, colon = chance.choice([(", ", ": "), (",", ":")])
        chosen = chance.choices([*keys, "new"], k=chance.randint(0, 3))
        line = "{" + comma.join(f'"{key}"{colon}{chance.choice(values)}' for key in chosen) + "}"
        for _ in range(chance.choice([0, 1, 1, 2])):
            at = chance.randint(0, len(line))
            line = line[:at] + chance.choice(["", *debris]) + line[at + chance.randint(0, 2) :]
        lines.append(line)

    accepted = 0
    # Pieces of one line take the shortcut for a piece with nothing doubtful.
    for group in [lines, *([line] for line in lines[:600])]:
        sliced = slice_lines("".join(line + "\n" for line in group).encode(), keys)
        sure = [line for line, doubt in zip(group, sliced.doubtful, strict=True) if not doubt]
        for position, line in enumerate(sure):
            json.loads(line)
            parsed = json_values.to_record(json_values.parse(line))
            parsed.pop("unread", None)
            found = {column.name: column[position] for column in sliced.frame}
            assert set(parsed) <= set(keys), line
            assert {k: found.get(k) for k in keys} == {k: parsed.get(k) for k in keys}, line
        accepted += len(sure)
    assert accepted > 3_000
