"""Annotation platforms' exports, and the other shapes that real studies come in."""

import csv
import json

import polars as pl
import pytest

import toolkit
from tests.shared_data import shared
from toolkit import SkewlensError

THREE = {"annotations_file": "three_labels.csv"}


@pytest.fixture
def faults(monkeypatch):
    monkeypatch.chdir(shared("faults/annotators"))


@pytest.mark.parametrize(
    ("source", "options", "items", "labels", "said"),
    [
        ("mturk_batch.csv", {}, 10, 30, "Rejected assignments, left out: 10"),
        (
            "mturk_batch.csv",
            {"text_columns": ("Input.text",), "label_column": "Answer.tone.label"},
            *(10, 30, "'Cold', 'Warm'"),
        ),
        ("label_studio.json", {}, 10, 30, "'Cold', 'Warm'"),
        ("wide.tsv", {"annotator_columns": ("worker_*",)}, 10, 40, "Annotators: 4"),
        ("potato", {"annotator_column": "folder_name"}, 10, 30, "Annotators: 3"),
        ("potato", {}, 10, 30, "'Cold', 'Warm'"),
        ("no_text.csv", {"annotator_column": "annotator"}, 10, 30, "No column holds text"),
        ("no_text.csv", {}, 10, 30, "No column holds text"),
        ("lewidi2025_multilabel.json", {}, 10, 30, "--one-label 'entailment'"),
        ("lewidi2025_multilabel.json", {"one_label": "neutral"}, 10, 30, "'no', 'yes'"),
    ],
)
def test_items_and_labels(faults, reading, source, options, items, labels, said):
    found = reading(source, **options)
    assert (len(found.ids), len(found.votes)) == (items, labels)
    assert said in found.said
    assert "Records kept with no text" not in found.said


def test_a_wide_table_gets_a_hint(faults, reading):
    assert "--annotator-columns 'worker_*'" in reading("wide.tsv").said
    with pytest.raises(SkewlensError, match="must match two columns"):
        reading("wide.tsv", annotator_columns=("rater*",))


@pytest.mark.parametrize(("texts", "is_hinted"), [(10, True), (30, False)])
def test_a_long_table_gets_a_hint_where_its_texts_repeat(reading, tmp_path, texts, is_hinted):
    rows = [(f"This is post {n % texts}.", n // 10, n % 2) for n in range(30)]
    pl.DataFrame(rows, ["text", "User ID", "label"], orient="row").write_csv(tmp_path / "long.csv")
    assert ("--annotator-column 'User ID'" in reading(tmp_path / "long.csv").said) == is_hinted


def test_newer_lewidi_files(faults, reading):
    nested = reading("lewidi_nested_text.json", label_column="sexist")
    assert nested.texts.row(0, named=True) == {
        "post": "Look at this.\nWomen code.",
        "reply": "Sure",
    }
    assert [label for *_, label in nested.votes] == ["0", "1", "1", "1"]
    teams = [("Ann0", "Team", "a"), ("Ann1", "Team", "b"), ("Ann2", "Team", "a")]
    assert reading("lewidi2025").tables["annotator_traits"].rows() == teams
    bare = reading("lewidi2025/Toy_dev.json", traits_file="lewidi2025_meta_bare_ids.json")
    assert bare.tables["annotator_traits"].rows() == teams


def test_several_ticks_agree_in_any_order(faults, reading):
    def labels(**options):
        return [v[2] for v in reading("multilabel.jsonl", annotator_column="who", **options).votes]

    assert labels() == ["x,y", "x,y", "z", "z", "x,z", "x,z"]
    assert labels(one_label="z") == ["no", "no", "yes", "yes", "yes", "yes"]
    with pytest.raises(SkewlensError, match="one of: 'x', 'y', 'z'"):
        labels(one_label="w")
    options = {"annotator_column": "ResponseId", "traits_file": "select_all_traits.csv"}
    traits = reading("select_all_labels.csv", **options).tables["annotator_traits"]
    races = traits.filter(trait="Q2")["trait_value"].to_list()
    assert races == ["Asian,White", "White", "Asian,White", "Asian"]


def test_several_ticks_agree_fully_and_get_one_remedy(faults, tmp_path, caplog):
    corpus = toolkit.ingest("multilabel.jsonl", tmp_path / "ticks.duckdb", annotator_column="who")
    assert corpus.annotators.agreement()["alpha"].item() == 1
    assert "--one-label" in caplog.text
    assert "--label-separator" not in caplog.text


def test_two_spellings_of_a_number_get_one_note(faults, reading):
    notes = reading("float_labels.csv", annotator_column="who").notes
    assert [note for note in notes if "'1.0'" in note or "'2.0'" in note] == [
        "A number in two spellings is one label: '1.0' was read as '1', '2.0' was read as '2'."
    ]


def test_traits_under_another_key(faults, reading):
    options = THREE | {"traits_file": "three_traits_other_key.csv"}
    with pytest.raises(SkewlensError, match="--traits-key"):
        reading("three_items.csv", **options)
    traits = reading("three_items.csv", traits_key="unique_id", **options).tables
    assert len(traits["annotator_traits"].filter(trait="team")) == 20


@pytest.mark.parametrize(
    ("source", "options", "traits"),
    [
        ("three_items.csv", THREE | {"traits_file": "three_traits_with_ids.csv"}, ["team"]),
        ("mturk_batch.csv", {}, []),
    ],
)
def test_platform_ids_are_never_published(faults, tmp_path, source, options, traits):
    corpus = toolkit.ingest(source, tmp_path / "ids.duckdb", **options)
    assert corpus.sql("select distinct trait from annotator_traits")["trait"].to_list() == traits
    corpus.report(tmp_path / "report.html")
    published = corpus.annotators.statement_markdown() + (tmp_path / "report.html").read_text()
    assert "Krippendorff" in published
    assert "FAKE0" not in published
    assert "FAKEPLATFORM" not in published


def test_commands_that_need_text_say_so(faults, tmp_path):
    corpus = toolkit.ingest("no_text.csv", tmp_path / "bare.duckdb")
    assert corpus.annotators.agreement()["items"].item() == 10
    assert len(corpus.annotators.positions()) == 3
    for needs_text in (corpus.findings, corpus.skews, corpus.annotators.topics):
        with pytest.raises(toolkit.NotApplicableError, match="needs the items' texts"):
            needs_text()


def test_slots_give_agreement_and_no_people(tmp_path):
    frame = pl.DataFrame({"text": ["a b", "c d"], "r1": ['"x', "y"], "r2": ['"x', None], "r3": "y"})
    corpus = toolkit.ingest(frame, tmp_path / "slots.duckdb", annotator_columns="r?", slots=True)
    assert sorted(corpus.sql("select label from item_labels")["label"]) == ['"x', '"x', *"yyy"]
    assert corpus.annotators.agreement()["annotators"].item() is None
    with pytest.raises(toolkit.NotApplicableError, match="slots, not annotators"):
        corpus.annotators.quality()


def test_a_code_for_no_answer(reading):
    frame = pl.DataFrame(
        {"text": "a b", "who": [*"abcd"], "label": ["1", "5", "-99", "-99.0"], "age": "-99"}
    )
    options = {"annotator_column": "who", "trait_columns": ("age",)}
    assert "pass --missing-label -99" in reading(frame, **options).said
    found = reading(frame, missing_labels=("-99",), **options)
    assert found.votes == [(0, "a", "1"), (0, "b", "5")]
    assert found.tables["annotator_traits"].is_empty()


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"ANSWER.TONE.LABEL": [*"xy"]}, [*"xy"]),
        ({"Answer.tone": ["x|y", "y|x"]}, ["x,y", "x,y"]),
        (
            {"Answer.t.Warm": ["true", "false"], "Answer.t.Cold": ["false", "true"]},
            ["Warm", "Cold"],
        ),
        ({"Answer.taskAnswers": ['[{"t": {"label": "A"}}]', '[{"t": {"label": "B"}}]']}, [*"AB"]),
        ({"Answer.taskAnswers": ['[{"score": 4}]', '[{"score": 2}]']}, [*"42"]),
        ({"Answer.score": ["4", "4"], "Answer.comment": ["", "what a nice task"]}, [*"44"]),
    ],
)
def test_mturk_forms(reading, tmp_path, answers, expected):
    columns = {"HITId": ["H", "H"], "WorkerId": [*"ab"], "Input.text": ["one two three"] * 2}
    columns |= answers
    with (tmp_path / "batch.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [[*columns, "Approve", "Reject"], *zip(*columns.values(), strict=True)]
        )
    assert [label for *_, label in reading(tmp_path / "batch.csv").votes] == expected


def test_label_studio_with_two_questions_and_a_skip(reading, tmp_path):
    def done(who, rating, **more):
        values = {"stars": {"rating": rating}, "tone": {"choices": ["Warm"]}}
        result = [{"from_name": name, "value": value} for name, value in values.items()]
        return {"completed_by": {"id": who, "email": "a@b.example"}, "result": result, **more}

    annotations = [done(1, 4), done(2, 4), done(3, 1, was_cancelled=True), done(4, 4)]
    tasks = [
        {"id": 7, "data": {"text": "a b c"}, "annotations": annotations},
        {"id": 8, "data": {"text": "d e f"}, "annotations": []},
    ]
    (path := tmp_path / "export.json").write_text(json.dumps(tasks))
    with pytest.raises(SkewlensError, match="questions: 'stars', 'tone'"):
        reading(path)
    found = reading(path, label_column="stars")
    assert (found.ids, found.votes) == (["7", "8"], [(0, who, "4") for who in "124"])


def test_potato_scales_and_survey_pages(reading, tmp_path):
    for who, point in (("kim", 2), ("sam", 5)):
        (folder := tmp_path / "out" / who).mkdir(parents=True)
        (folder / "annotation_order.txt").write_text("i1\n")
        pages = {"i1": {"rude": {f"scale_{point}": str(point)}}, "intro.html": {"ok": {"Yes": "1"}}}
        rows = [
            {"id": page, "displayed_text": "a b c", "label_annotations": answers}
            for page, answers in pages.items()
        ]
        (folder / "annotated_instances.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert reading(tmp_path / "out").votes == [(0, "kim", "2"), (0, "sam", "5")]
