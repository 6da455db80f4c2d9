"""What --stem does to identity terms and to words that are typed back."""

import pytest

import toolkit

TEXTS = [
    "a japanese woman holds a purse",
    "japan is far",
    "people protesting",
    "two protestants",
    "an experimental plane",
    "an experiment",
]


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "texts.txt").write_text("\n".join(TEXTS))
    return toolkit.ingest(tmp_path / "texts.txt", tmp_path / "c.duckdb", stem=True)


def test_a_printed_stem_can_be_typed_back(corpus, caplog):
    for typed in [("japanes", "purs"), ("Japanese", "purses")]:
        assert corpus.examples(*typed)["text_text"].to_list() == TEXTS[:1]
    assert corpus.examples("experiment")["text_text"].to_list() == ["an experimental plane"]
    assert "not as 'experi'" in caplog.text


@pytest.mark.parametrize("name", ["terms.txt", "terms.csv"])
def test_an_exported_lexicon_comes_back_the_same(corpus, tmp_path, name):
    before = corpus.identities(min_count=1).filter(status="frequent").drop_nulls()
    corpus.export_identities(tmp_path / name, min_count=1)
    corpus.set_identities(tmp_path / name)
    assert "japanes" in before["term"]
    assert corpus.identities(min_count=1).drop_nulls().equals(before)


def test_a_stem_that_takes_in_other_words_is_ambiguous(corpus, tmp_path, caplog):
    flags = dict(corpus.identities().select("term", "ambiguous").rows())
    assert (flags["protest"], flags["japanes"]) == (True, False)
    assert "protest (protesting)" in caplog.get_records("setup")[-1].message
    toolkit.ingest(tmp_path / "texts.txt", corpus.path, stem=True, reuse=True)
    assert "Reusing" in caplog.text
