import json
from collections import Counter

import polars as pl
import pytest

from tests.readers.helpers import jsonl, load, nli, refusal
from tests.shared_data import shared

CLASSES = ["entailment", "neutral", "contradiction"]
CLOZE = (
    "InputStoryid,InputSentence1,InputSentence2,InputSentence3,InputSentence4,"
    "RandomFifthSentenceQuiz1,RandomFifthSentenceQuiz2,AnswerRightEnding\n"
    "s1,A.,B.,C.,D.,Good.,Bad.,1\ns2,E.,F.,G.,H.,Odd.,Apt.,2\n"
)


@pytest.mark.parametrize(
    ("name", "layout", "records", "unlabelled"),
    [
        ("snli/snli_1.0_dev.jsonl.gz", "nli", 10_000, 158),
        ("snli/train_sample.jsonl.gz", "nli", 34_906, 6),
        ("snli/dev_head.txt", "nli", 14, 0),
        ("snli/glue_train_sample.tsv", "nli", 480, 0),
        ("multinli/glue_train_sample.tsv", "nli", 480, 0),
        ("multinli/dev_matched.jsonl.gz", "nli", 9_815, 0),
        ("squad2/dev_half.json.gz", "squad", 6_078, 0),
        ("drop/train_sample.json", "drop", 281, 0),
        ("sst2/train.tsv.gz", "sst2", 67_349, 0),
        ("sst2/dev.tsv", "sst2", 872, 0),
    ],
)
def test_real_corpora_need_only_their_path(name, layout, records, unlabelled):
    corpus = load(shared(f"data/{name}"))
    labels = corpus.labels
    assert (corpus.reading.layout, len(labels), labels.count(None)) == (layout, records, unlabelled)
    if layout == "squad":
        assert Counter(labels)["unanswerable"] == 3_168


def test_snli_text_and_jsonl_are_one_corpus():
    text = load(shared("data/snli/dev_rebuilt.txt.gz"), parses=True)
    original = load(shared("data/snli/snli_1.0_dev.jsonl.gz"), parses=True)
    assert text.records == original.records
    assert text.parses == original.parses


def test_openbookqa_by_a_dotted_path():
    path = shared("data/openbookqa/train_complete.jsonl.gz")
    assert "'question.stem'" in refusal(path)
    texts = load(path, text_columns=("question.stem",)).texts
    assert (len(texts), texts[0]) == (4_957, "The sun is responsible for")


def test_label_slots_are_alike_in_every_nli_file(write):
    votes = [["neutral"], ["entailment", "neutral", "neutral", "neutral", "contradiction"]]
    padded = [[*each, "", "", "", ""][:5] for each in votes]
    files = {
        "a.jsonl": jsonl(nli(n, annotator_labels=padded[n]) for n in (0, 1)),
        "a.txt": "gold_label\tsentence1\tsentence2\tpairID\t"
        "label1\tlabel2\tlabel3\tlabel4\tlabel5\n"
        + "".join(
            "\t".join(["neutral", f"Premise {n}.", f"Hypothesis {n}.", f"p{n}", *padded[n]]) + "\n"
            for n in (0, 1)
        ),
        "glue.tsv": "pairID\tsentence1\tsentence2\tlabel1\tgold_label\n"
        + "".join(
            "\t".join([f"p{n}", f"Premise {n}.", f"Hypothesis {n}.", *votes[n], "neutral"]) + "\n"
            for n in (0, 1)
        ),
    }
    for name, content in files.items():
        corpus = load(write(name, content))
        assert (corpus.ids, corpus.labels) == (["p0", "p1"], ["neutral", "neutral"])
        assert corpus.columns == [{"annotator_labels": json.dumps(each)} for each in votes]


def test_parses_are_kept_only_on_request(write):
    path = write("a.jsonl", jsonl([nli(0, sentence2_binary_parse="( a b )", genre="fiction")]))
    assert (load(path).parses, load(path).columns) == ([{}], [{"genre": "fiction"}])
    assert load(path, parses=True).parses == [{"hypothesis_binary_parse": "( a b )"}]


def test_minus_one_is_no_label_only_in_nli(write):
    pairs = write("a.jsonl", jsonl(nli(0, gold_label=label) for label in ("-", -1, "", "neutral")))
    assert load(pairs).labels == [None, None, None, "neutral"]
    assert load(pairs, text_columns=("sentence2",)).labels == [None, None, None, "neutral"]
    assert load(write("b.csv", "sentence,label\na,-1\nb,1\n")).labels == ["-1", "1"]


def test_hugging_face_labels_are_named(tmp_path):
    frame = pl.DataFrame({"premise": ["p"] * 4, "hypothesis": ["h"] * 4, "label": [2, 0, -1, 1]})
    features = {"label": {"names": CLASSES, "_type": "ClassLabel"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    frame.write_parquet(tmp_path / "a.parquet", metadata=metadata)
    frame.write_ndjson(tmp_path / "a.jsonl")
    named = ["contradiction", "entailment", None, "neutral"]
    assert load(tmp_path / "a.parquet").labels == named
    assert load(tmp_path / "a.jsonl", label_names=tuple(CLASSES)).labels == named
    unnamed = load(tmp_path / "a.jsonl")
    assert (unnamed.labels, "--label-names" in unnamed.notes) == (["2", "0", None, "1"], True)
    assert "the label 2" in refusal(tmp_path / "a.jsonl", label_names=("a", "b"))


def test_a_missing_nli_column_is_named(write):
    half = write("half.jsonl", jsonl([{"sentence1": "Only a premise.", "gold_label": "neutral"}]))
    assert "half.jsonl has no column 'sentence2'" in refusal(half)
    assert "half.jsonl has no column" in refusal(write("a.jsonl", jsonl([nli(0)])), half)


def test_squad_versions_and_exports(write):
    answered = {"question": "Who?", "id": "q1", "answers": [{"text": "Ann", "answer_start": 0}]}
    impossible = {"question": "Why?", "id": "q2", "answers": [], "is_impossible": True}
    paragraph = {"context": "Ann ran.", "qas": [answered, impossible]}
    nested = json.dumps({"version": 1.1, "data": [{"title": "T", "paragraphs": [paragraph]}]})
    flat = jsonl(
        {"id": key, "context": "Ann ran.", "question": question, "answers": {"text": texts}}
        for key, question, texts in [("q1", "Who?", ["Ann"]), ("q2", "Why?", [])]
    )
    for path in (write("a.json", nested), write("a.jsonl", flat)):
        corpus = load(path)
        assert corpus.texts == [("Ann ran.", "Who?"), ("Ann ran.", "Why?")]
        assert (corpus.labels, corpus.ids) == (["answerable", "unanswerable"], ["q1", "q2"])
        assert corpus.reading.source_field == "passage"
    broken = write("b.json", nested.replace('"question": "Why?", ', ""))
    assert "record 2" in refusal(broken)
    assert load(broken, skip_bad=True).ids == ["q1"]
    assert "truncated" in refusal(write("c.json", nested[:-10]))


def test_drop_is_labelled_by_answer_type(write):
    blank = {"number": "", "date": {"day": "", "year": ""}, "spans": []}
    answers = [
        {"number": "0"},
        {"spans": ["a"]},
        {"spans": ["a", "b"]},
        {"date": {"year": "1"}},
        {},
    ]
    pairs = [{"question": "Q", "answer": blank | answer, "query_id": "q"} for answer in answers]
    corpus = load(write("a.json", json.dumps({"nfl_1": {"passage": "P", "qa_pairs": pairs}})))
    assert corpus.labels == ["number", "span", "spans", "date", None]
    assert corpus.columns[0]["passage_id"] == "nfl_1"


def test_story_cloze_gives_two_records_a_row(write):
    corpus = load(write("a.csv", CLOZE))
    assert corpus.texts == [
        ("A. B. C. D.", "Good."),
        ("A. B. C. D.", "Bad."),
        ("E. F. G. H.", "Odd."),
        ("E. F. G. H.", "Apt."),
    ]
    assert corpus.labels == ["right", "wrong", "wrong", "right"]
    assert corpus.ids == ["s1-1", "s1-2", "s2-1", "s2-2"]
    assert "line 3" in refusal(write("b.csv", CLOZE.replace("Apt.,2", "Apt.,3")))
    blind = "".join(line.rpartition(",")[0] + "\n" for line in CLOZE.splitlines())
    assert load(write("c.csv", blind)).labels == [None] * 4


def test_rocstories(write):
    header = "storyid,storytitle,sentence1,sentence2,sentence3,sentence4,sentence5\n"
    corpus = load(write("a.csv", header + "s1,Title,A.,B.,C.,D.,E.\n"))
    assert corpus.records == [(("A. B. C. D.", "E."), None, "s1", {"storytitle": "Title"})]
    assert corpus.reading.source_field == "context"


def test_the_sentiment_treebank(write):
    folder = write("sst/README.txt", "About").parent
    write("sst/SOStr.txt", "a|b\n")
    write("sst/dictionary.txt", "dull|0\nA café ( fine ) .|1\na | b|2\n")
    write("sst/sentiment_labels.txt", "phrase ids|sentiment values\n0|0.2\n1|0,81\n2|0.6\n")
    write(
        "sst/datasetSentences.txt",
        "sentence_index\tsentence\n1\tA cafÃ© -LRB- fine -RRB- .\n2\tdull\n",
    )
    write("sst/datasetSplit.txt", "sentence_index,splitset_label\n1,1\n2,3\n")
    assert load(folder).records == [
        ("A café ( fine ) .", "very positive", "1", {"score": "0.81", "split": "train"}),
        ("dull", "very negative", "2", {"score": "0.2", "split": "dev"}),
    ]
    assert load(folder, split="dev").texts == ["dull"]
    phrases = load(folder, layout="sst-phrases")
    assert (phrases.texts[2], phrases.labels[2]) == ("a | b", "neutral")


def test_a_table_has_one_obvious_text_or_lists_its_columns(write):
    obvious = load(
        write("a.csv", "worker,Answer\nw1,She went to the market\nw2,He stayed at home\n")
    )
    assert (obvious.reading.fields, "'Answer'" in obvious.notes) == (["Answer"], True)
    path = write("b.csv", "prompt,reply\nWhere did she go,To the old market\n")
    assert "'prompt', 'reply'" in refusal(path)
    both = load(path, text_columns=("prompt", "reply"), source_column="Prompt")
    assert both.reading.source_field == "prompt"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"text_columns": ("txet",)}, "no column 'txet'. Its columns: 'text', 'kind'"),
        ({"label_column": "knid"}, "--label-column"),
        ({"id_column": "a.b"}, "--id-column"),
        ({"layout": "snil"}, "nli"),
        ({"layout": "squad"}, "not in the layout squad"),
        ({"layout": "drop"}, "not in the layout drop"),
        ({"layout": "sst"}, "dictionary.txt"),
        ({"layout": "nli"}, "no column 'sentence1'"),
        ({"layout": "story-cloze"}, "no column 'sentence1'"),
        ({"layout": "nli", "text_columns": ("text",)}, "--layout table"),
        ({"split": "dev"}, "Leave --split out"),
        ({"encoding": "rot13"}, "--encoding"),
        ({"delimiter": "ab"}, "--delimiter"),
        ({"quoting": "yes"}, "double, none"),
        ({"header_row": 9}, "--header-row"),
    ],
)
def test_a_wrong_option_is_named(write, options, expected):
    assert expected in refusal(write("a.csv", "text,kind\nhello,a\n"), **options)


def test_dotted_paths_keep_values_as_typed(write):
    line = '{"q": {"Parts": [{"text": "a \\"b\\""}], "score": 1.50}, "q.id": 7}\n'
    options = {"text_columns": ("q.parts.0.text",), "label_column": "q.score", "id_column": "q.id"}
    assert load(write("a.jsonl", line), **options).records[0][:3] == ('a "b"', "1.50", "7")


def test_labels_take_their_commonest_spelling_at_any_batch_size(write):
    labels = [" POSITIVE", "Positive", "Positive", "tre\u0300s  bien", "très bien", " "]
    path = write("a.jsonl", jsonl({"text": "t", "label": label} for label in labels))
    for batch_bytes in (1, 2**26):
        corpus = load(path, batch_bytes=batch_bytes)
        assert corpus.labels == [*["Positive"] * 3, "très bien", "très bien", None]
        assert "case or spaces" in corpus.notes


def test_suspect_labels_are_kept_and_pointed_out(write):
    corpus = load(write("a.csv", "text,label\na,1\nb,1.0\nc,NaN\n"))
    assert corpus.labels == ["1", "1.0", "NaN"]
    assert "'1' and '1.0' look alike" in corpus.notes
    assert "'NaN' counts as a class" in corpus.notes
    assert load(write("a.jsonl", jsonl([nli(0, gold_label="Neutral")]))).labels == ["neutral"]


def test_decimal_commas_in_scores(write):
    assert load(write("a.csv", "text;label\na;0,5\nb;1\n")).labels == ["0.5", "1"]
    assert load(write("b.csv", "text;label\na;1,2\nb;1,2,3\n")).labels == ["1,2", "1,2,3"]


def test_a_kept_column_is_one_column_across_files(write):
    files = write("a.csv", "text,genre\na,x\n"), write("b.csv", "Genre,TEXT\ny,b\n")
    assert load(*files).columns == [{"genre": "x"}, {"genre": "y"}]
