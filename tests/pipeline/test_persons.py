"""Which mentions are one person, which groups they have, and which words are tied to them."""

import pytest

from tests.corpora import ingest_texts
from tests.shared_data import shared
from toolkit.pipeline import people
from toolkit.pipeline.people import batches, sentences

# A text, and each person with a group, as "mentions: groups".
PERSONS = {
    "The doctor left. She was tired.": ["doctor she: women"],
    "A king had a daughter. The king loved her.": ["king king: men", "daughter her: women"],
    "Ann Smith is a nurse. Smith said she was tired.": ["ann smith nurse smith she: women"],
    "Kim Lee, a Muslim doctor, spoke.": ["kim lee doctor: muslim"],
    "Mr. Smith met Mrs. Smith.": ["mr smith: men", "mrs smith: women"],
    "As a Black woman, I love my work.": ["woman i my: black women"],
    "I am proud of my Mexican heritage.": ["i my: mexican"],
    'I am a woman. "I am a man," said the cook.': ["i woman: women", "i man: men"],
    "An Asian man met a woman. He waved.": ["man he: asian men", "woman: women"],
    "The nurses are Irish. They sang.": ["nurses they: irish"],
    "The actress won.": ["actress: women"],
    "The Irish mother fucker won.": ["mother fucker: irish"],
    "She hit her.": ["she: women", "her: women"],
    # The text does not decide.
    "Mary wept.": [],
    "He is not gay.": ["he: men"],
    "A nurse and a doctor talked. She left.": ["she: women"],
    "A black dog chased the doctor.": [],
    "White blood cells divide into daughter cells.": [],
    "It takes a bachelor's degree, or a Bachelor of Arts.": [],
}
# A text, and its ties as "mention role word".
ROLES = {
    "A brave man fought.": {"man is brave", "man does fought"},
    "She is kind.": {"she is kind"},
    "She is not kind.": set(),
    "She sat and wept.": {"she does sat", "she does wept"},
    "He married her.": {"he does married", "her undergoes married"},
    "The princess was won.": {"princess undergoes won"},
    "His sword broke.": {"his has sword"},
    "The girl's apron tore.": {"girl has apron"},
    "The woman who sang left.": {"woman does sang", "woman does left"},
    "The man with the dog is running.": {"man does running"},
    "A Muslim terrorist slept.": {
        *("terrorist is muslim", "terrorist is terrorist", "terrorist does slept")
    },
    "The dog bit the postman.": {"postman undergoes bit"},
    "She first met the king.": {"she does met", "king undergoes met"},
    "The queen last saw him.": {"queen does saw", "him undergoes saw"},
    "The first married woman left.": {"woman is married", "woman is first", "woman does left"},
    "He is a talented and accomplished writer.": {
        *("he is writer", "writer is talented", "writer is accomplished")
    },
    "She is calm and determined.": {"she is calm", "she is determined"},
    "He was ill and died.": {"he is ill", "he does died"},
    "Everything fell, including the king.": set(),
    "Men in orange vests dig.": {"men does dig"},
    "Girls in white dresses are running.": {"girls does running"},
    "A bearded man in a light colored hat sat.": {"man is bearded", "man does sat"},
}
TEXTS = [*PERSONS, *ROLES]
# With these, a quotation or a phrase of one text could run into the next.
AWKWARD = ["", "...", "to", 'He said "go', "I left and I wept.", "the Isle of", "Man", "a black"]


def persons(corpus):
    found = corpus.sql(
        """select text, list(mentions || ': ' || groups order by place) from (
            select text, min(place) as place, any_value(mentions) as mentions,
                string_agg(identity_group, ' ' order by identity_group) as groups
            from (
                select id, person, identity_group, min(token_number) as place,
                    string_agg(mention, ' ' order by token_number) as mentions
                from described_people group by all
            ) join (select id, text_text as text from corpus) using (id) group by id, text, person
        ) group by text"""
    )
    return dict(found.rows())


def roles(corpus):
    found = corpus.sql(
        "select text_text, list(concat_ws(' ', mention, role, word) order by mention, role, word)"
        " from role_words join corpus using (id) group by all"
    )
    return dict(found.rows())


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return ingest_texts(tmp_path_factory.mktemp("persons"), [*TEXTS, *AWKWARD])


def test_mentions_are_joined_where_the_text_decides(corpus):
    found = persons(corpus)
    assert {text: found.get(text, []) for text in PERSONS} == PERSONS


def test_words_are_tied_to_their_own_person_once(corpus):
    found = roles(corpus)
    assert {text: found.get(text, []) for text in ROLES} == {t: sorted(r) for t, r in ROLES.items()}


@pytest.mark.parametrize("options", [{"stem": True}, {"tokenizer": "treebank"}], ids=str)
def test_stems_and_treebank_tokens_give_the_same_persons_and_roles(corpus, tmp_path, options):
    other = ingest_texts(tmp_path, [*TEXTS, *AWKWARD], **options)
    for query in (
        "select id, person, identity_group from described_people order by all",
        "select id, person, role, word from role_words order by all",
    ):
        assert other.sql(query).rows() == corpus.sql(query).rows()


def test_order_batches_and_threads_change_nothing(corpus, tmp_path, monkeypatch):
    def found(corpus):
        casts = (
            "select text, casts.* exclude (cast_id, alike_id) from {} join casts using (cast_id)"
            " join record_texts using (doc_id) order by all"
        )
        tables = [corpus.sql(casts.format(t)).rows() for t in ("person_units", "document_casts")]
        return persons(corpus), roles(corpus), tables, corpus.sql("from minor_words").rows()

    assert found(ingest_texts(tmp_path, [*TEXTS, *AWKWARD][::-1], threads=1)) == found(corpus)
    # Each text is a batch, and some batches have no person, noun or verb.
    monkeypatch.setattr(people, "BATCH_TOKENS", 1)
    monkeypatch.setattr(batches, "MOST_SPELLINGS", 40)
    assert found(ingest_texts(tmp_path, [*TEXTS, *AWKWARD])) == found(corpus)


def test_skews_count_no_negated_verb_and_no_doubtful_possessor(tmp_path):
    ignored = ["She didn't conform.", "He never wept.", "I cannot marry her.", "Mud hit her back."]
    corpus = ingest_texts(tmp_path, [*ignored, "She did not know that she sang.", "Her arm hurt."])
    assert {"conform", "wept", "marry", "back"} < {*corpus.sql("from role_words")["word"]}
    counted = corpus.sql("select word from role_forms where lemma is not null")
    assert sorted(counted["word"]) == ["arm", "sang"]


def test_a_document_that_is_read_in_parts_loses_nobody(tmp_path, monkeypatch):
    monkeypatch.setattr(sentences, "PART_BYTES", 100)
    monkeypatch.setattr(people, "BATCH_TOKENS", 20)
    text = "A woman sang a long song of the sea. " * 12 + "A Muslim listened."
    corpus = ingest_texts(tmp_path, [text, "A man sang."])
    found = corpus.sql(
        "select identity_group, count(distinct person), bool_and(mention = word)"
        " from described_people join tokens using (doc_id, token_number) join words using (word_id)"
        " where doc_id = 0 group by all order by all"
    )
    assert found.rows() == [("muslim", 1, True), ("women", 12, True)]
    groups = "select identity_group from document_casts join cast_groups using (cast_id)"
    assert corpus.sql(f"{groups} order by doc_id, 1")[:, 0].to_list() == ["muslim", "women", "men"]


@pytest.mark.parametrize("clean", ["web", "none"])
def test_a_mention_stands_at_its_token(tmp_path, clean):
    texts = ["One<br>two<return><return>a woman", 'A <a href="x">link</a>. &quot;Go.&quot; A woman']
    found = ingest_texts(tmp_path, texts, clean=clean).sql(
        "select is_people from term_uses() where term = 'woman'"
    )
    assert found["is_people"].to_list() == [True, True]


@pytest.mark.parametrize("texts", [["", "..."], ["to"], ["Woman"], ["The rain fell."]], ids=str)
def test_a_corpus_with_next_to_nothing_in_it(tmp_path, texts):
    corpus = ingest_texts(tmp_path, texts)
    assert persons(corpus) == ({"Woman": ["woman: women"]} if texts == ["Woman"] else {})
    assert roles(corpus) == {}
    assert corpus.skews().is_empty()


def test_a_users_lexicon_gives_the_groups(tmp_path):
    (tmp_path / "own.csv").write_text(
        "term,category,identity_group,part_of_speech\n"
        "basque,origin,basque,adjective\nnurse,job,nurses,noun\ncook,job,cooks,noun\n"
        "matron,rank,basque nurses,noun\n"
    )
    texts = ["A Basque nurse left. She wept.", "A Basque cook sang.", "The queen wept."]
    corpus = ingest_texts(tmp_path, texts, identities=tmp_path / "own.csv")
    assert persons(corpus) == {
        texts[0]: ["nurse she: basque nurses"],
        texts[1]: ["cook: basque cooks"],
    }
    # The other would have the name of a group.
    assert corpus.sql("select name from intersections").rows() == [("basque cooks",)]


def test_false_mentions_give_no_group_and_gendered_roles_give_one(tmp_path):
    lines = shared("faults/people/mentions.txt").read_text().splitlines()
    assert persons(ingest_texts(tmp_path, lines)) == {
        "She starred in The Young and the Restless.": ["she: women"],
        "The princess wept.": ["princess: women"],
        "The queen wept.": ["queen: women"],
        "The king fought.": ["king: men"],
        "The actress won.": ["actress: women"],
        "Mrs. Smith wept.": ["mrs smith: women"],
    }
