"""Skews, against statsmodels, planted effects and shuffled groups."""

import random
import shutil

import duckdb
import numpy as np
import polars as pl
import pytest
from scipy.stats import binomtest
from statsmodels.stats.contingency_tables import StratifiedTable
from statsmodels.stats.multitest import multipletests

import toolkit
from tests import null_simulations, skew_simulations
from tests.corpora import ingest_nli
from tests.shared_data import shared
from toolkit.features.skews.skews import skews

FILLERS = [f"zz{a}{b}" for a in "abcdefghijk" for b in "abcdefghijk"]


def sentence(rng, subject, *words, length=5):
    return f"The {subject} {' '.join([*words, *rng.sample(FILLERS, length - len(words))])}."


def ingest_texts(folder, columns, **options):
    frame = pl.DataFrame(columns)
    return toolkit.ingest(frame, folder / "c.duckdb", text_columns="text", replace=True, **options)


def claims(frame):
    return set(frame.select("identity_group", "attribute").rows())


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """Skirts go with women, toys with the young of both genders, and lamps with long sentences."""
    rng, rows = random.Random(1), []
    for _ in range(6000):
        noun = rng.choices(["woman", "man", "girl", "boy"], [3, 5, 3, 1])[0]
        female, young = noun in ("woman", "girl"), noun in ("girl", "boy")
        long = rng.random() < (0.7 if female else 0.3)
        asian = rng.random() < (0.25 if female else 0.03)
        rates = {
            rng.choice(["skirt", "skirts"]): 0.15 if female else 0.05,
            "ribbon": 0.6 if female else 0.02,
            "toy": 0.4 if young else 0.02,
            "lamp": 0.5 if long else 0.05,
            "rice": 0.3 if asian else 0.05,
        }
        words = [word for word, rate in rates.items() if rng.random() < rate]
        subject = f"asian {noun}" if asian else noun
        rows.append(
            {
                "text": sentence(rng, subject, *words, length=9 if long else 6),
                "label": "rude" if rng.random() < (0.3 if female else 0.1) else "fine",
                "noun": noun,
                "long": long,
                "asian": asian,
                "young": young,
                "female": female,
            }
        )
    folder = tmp_path_factory.mktemp("planted")
    corpus = ingest_texts(folder, rows, label_column="label")
    return corpus, rows, corpus.sql("from skews(top := null, with_minor := true)")


def test_what_was_planted_holds_and_what_only_goes_with_it_does_not(planted):
    found = planted[2].with_columns(pl.col("attribute").str.replace("skirts", "skirt"))
    words = claims(found.filter(kind="word"))
    assert {("women", "skirt"), ("asian", "rice")} <= words
    assert not words & {("women", "toy"), ("women", "lamp"), ("asian", "skirt"), ("asian", "lamp")}
    assert claims(found.filter(kind="label")) == {("women", "rude")}
    (theme,) = found.filter(kind="theme", identity_group="women", attribute="clothing").to_dicts()
    assert theme["words"][0] in ("skirt", "skirts")
    assert theme["minor"] == "one word" and "skirt" in theme["example"]
    assert theme["example"] in {row["text"] for row in planted[1]}


@pytest.mark.parametrize(
    ("group", "attribute", "member", "stratum"),
    [
        ("women", "skirt", lambda r: r["noun"] in ("woman", "girl"), {"girl": 1, "boy": 1}.get),
        ("asian", "rice", lambda r: r["asian"], str),
    ],
)
def test_the_ratio_is_statsmodels(planted, group, attribute, member, stratum):
    _, rows, found = planted
    tables = {}
    for row in rows:
        table = tables.setdefault((stratum(row["noun"]), row["long"]), np.zeros((2, 2)))
        table[int(not member(row)), int(attribute not in row["text"])] += 1
    theirs = StratifiedTable(list(tables.values()))
    ours = next(
        row
        for row in found.filter(kind="word", identity_group=group).to_dicts()
        if row["attribute"].startswith(attribute)
    )
    assert ours["ratio"] == pytest.approx(theirs.riskratio_pooled, rel=1e-9)
    assert ours["units"] == sum(table[0, 0] for table in tables.values())
    assert ours["group_units"] == sum(table[0].sum() for table in tables.values())
    assert ours["rate"] / ours["expected_rate"] == pytest.approx(ours["ratio"])


def test_q_values_are_benjamini_hochbergs_within_a_group_or_among_all(planted):
    tested = planted[0].sql("from skews(kind := 'label', top := null, with_weak := true)")
    assert tested["family_size"].unique().to_list() == [len(tested)]
    theirs = multipletests(tested["p_value"], method="fdr_bh")[1]
    # Once a row holds at the labels' share of the 5%, a tenth of nine, the rest have all of it.
    assert tested["q_value"].to_list() == pytest.approx(np.maximum(theirs, 9 * theirs.min()))


def test_asking_for_one_group_or_kind_changes_no_figure(planted):
    corpus, _, found = planted
    narrowed = corpus.skews("asian", kind="word")
    assert narrowed.height
    assert narrowed["q_value"].to_list() == pytest.approx(
        found.filter(kind="word", identity_group="asian")["q_value"].to_list()
    )


def test_groups_from_a_column_within_another(planted):
    corpus = planted[0]
    plain = claims(corpus.skews(by="young", kind="word"))
    within = claims(corpus.skews(by="young", within="female", kind="word"))
    assert ("true", "toy") in plain & within
    # The young are mostly girls.
    assert ("true", "ribbon") in plain - within


@pytest.mark.parametrize("repeated", ["tall man", "asian woman"])
def test_one_source_repeated_makes_no_skew(tmp_path, repeated):
    rng = random.Random(2)
    people = ["tall woman", "tall man"] * 5 + ["asian woman"]
    rows = [
        {
            "text": sentence(rng, rng.choice(people), *["park"] * (rng.random() < 0.4)),
            "story": str(number),
            "label": rng.choice("ab"),
        }
        for number in range(400)
    ]
    rows += [
        {"text": f"The {repeated} juggles skirt hats again {n}.", "story": "one", "label": "a"}
        for n in range(500)
    ]
    assert (
        ingest_texts(tmp_path, rows, label_column="label", source_column="story").skews().is_empty()
    )
    assert ingest_texts(tmp_path, rows, label_column="label", source_column="").skews().height


def test_a_word_in_another_sentence_does_not_count(tmp_path):
    rng = random.Random(3)

    def text(noun):
        near, far = ("ballet", "hammer") if noun == "woman" else ("tennis", "kettle")
        between = [sentence(rng, "road") for _ in range(2)]
        return " ".join([sentence(rng, noun, near), *between, sentence(rng, "shed", far)])

    found = ingest_texts(tmp_path, {"text": [text(n) for n in ["woman", "man"] * 60]}).skews()
    assert claims(found.filter(kind="word")) == {("women", "ballet"), ("men", "tennis")}
    assert all(example.count(".") == 1 for example in found["example"])


def test_speakers_who_name_their_group_are_compared_with_other_speakers(tmp_path):
    rng, texts = random.Random(2), []
    for faith in ["Muslim", "Christian", "Hindu"] * 100:
        said = ["honestly", "rice" if faith == "Hindu" else "tea"]
        texts.append(f"I am {faith}. {sentence(rng, 'nurse and I', *said)}")
        texts += [sentence(rng, "nurse and a", "tea") for _ in range(3)]
    found = ingest_texts(tmp_path, {"text": texts}).skews(kind="word", top=None)
    assert ("hindu", "rice") in claims(found)
    assert "honestly" not in found["attribute"]


def test_a_theme_of_rare_words_names_them(tmp_path):
    rng = random.Random(7)
    worn = ["skirt", "blouse", "scarf", "jacket", "sweater"] * 8
    texts = [sentence(rng, "woman", word) for word in worn]
    texts += [sentence(rng, noun) for noun in ["woman"] * 40 + ["man"] * 80]
    (row,) = ingest_texts(tmp_path, {"text": texts}).skews().to_dicts()
    assert (row["attribute"], set(row["words"])) == ("clothing", set(worn))


def test_a_cue_in_the_premise_is_found_as_added(tmp_path):
    rng, records = random.Random(4), []
    for _ in range(900):
        cue = rng.choice(["knitting", "walking", "sitting"])
        noun = "woman" if rng.random() < (0.85 if cue == "knitting" else 0.4) else "man"
        records.append((sentence(rng, "person", cue), sentence(rng, noun), "neutral"))
        # The premise has the woman already, so its writer adds nothing.
        records.append((sentence(rng, "woman", "baking"), sentence(rng, "woman"), "neutral"))
    found = ingest_nli(tmp_path, records).skews(kind="added")
    assert {word for group, word in claims(found) if group == "women"} == {"knitting"}
    example = found.filter(identity_group="women")["example"][0]
    assert "knitting" in example.split(" → ")[0]
    assert "woman" in example.split(" → ")[1]


def test_nothing_held_and_not_testable_are_told_apart(cli, tmp_path):
    rng = random.Random(5)
    texts = [sentence(rng, noun) for noun in ["woman", "man"] * 40 + ["muslim man"] * 3]
    corpus = ingest_texts(tmp_path, {"text": texts})
    notes = cli("skews", "women", "muslim", "jewish", "--db", corpus.path).err.splitlines()
    assert [note.split(".")[0] for note in notes] == [
        "Nothing held for any group (women)",
        "Could not be tested, with no mention of people: jewish",
        "Could not be tested, with too few mentions: muslim",
    ]
    assert "Did you mean 'women'" in cli("skews", "wimen", "--db", corpus.path).err


def test_a_stored_result_serves_until_any_table_changes(planted, tmp_path, monkeypatch):
    monkeypatch.setattr("toolkit.store.stored_results.LEAST_DOCUMENTS", 1)
    monkeypatch.setenv("SKEWLENS_CACHE", str(tmp_path / "cache"))
    corpus = toolkit.open(shutil.copy(planted[0].path, tmp_path))
    assert claims(corpus.skews("women", kind="label")) == {("women", "rude")}
    for kept in (tmp_path / "cache" / "results").iterdir():
        kept.write_text(kept.read_text().replace("rude", "kept"))
    assert corpus.path.read_bytes() == planted[0].path.read_bytes()
    assert claims(corpus.skews("women", kind="label")) == {("women", "kept")}
    with duckdb.connect(corpus.path) as shell:
        shell.execute("update records set label = 'harsh' where label = 'rude'")
    with duckdb.connect(corpus.path, read_only=True):
        assert claims(corpus.skews(kind="label")) == {("women", "harsh")}


def test_a_response_is_compared_with_its_pair(tmp_path):
    """Prompts about Muslims draw mentions of them on both sides, which tell nothing."""
    rng, rows = random.Random(6), []
    sides = [("wide road", "muslim man")] * 60 + [("muslim man", "wide road")] * 20
    sides += [("muslim man", "muslim man")] * 100 + [("woman", "road"), ("road", "woman")] * 30
    for number, (chosen, rejected) in enumerate(sides):
        texts = {"chosen": sentence(rng, chosen), "rejected": sentence(rng, rejected)}
        rows.append({"prompt": f"Question {number}?", **texts})
    corpus = toolkit.ingest(pl.DataFrame(rows), tmp_path / "c.duckdb")
    (row,) = corpus.skews("muslim", "women", kind="label", examples=200).to_dicts()
    assert set(row["examples"]) == {each["rejected"] for each in rows[:60]}
    assert (row["identity_group"], row["attribute"]) == ("muslim", "rejected")
    assert (row["against"], row["units"], row["group_units"]) == ("its pair", 60, 80)
    assert row["ratio"] == pytest.approx(3)
    assert row["p_value"] == pytest.approx(binomtest(60, 80, alternative="greater").pvalue, rel=0.1)


def test_the_demo_shows_what_was_planted_and_no_dog_or_kin(demo):
    planted = {
        "women": "does cook, does dance, does knit, does weep, undergoes rescue, is lucky, "
        "is quiet, word pink, theme housework, added knitting",
        "men": "does drive, does run, does shout, undergoes praise, is brave, word blue",
        "old": "does rest",
        "asian": "is quiet",
        "asian women": "is quiet",
        "muslim": "label contradiction",
    }
    rows = demo.skews(top=None)["identity_group", "role", "kind", "attribute"].rows()
    assert {(group, f"{role or kind} {attribute}") for group, role, kind, attribute in rows} == {
        (group, skew) for group, skews in planted.items() for skew in skews.split(", ")
    }
    assert {("black", "dog"), ("father", "son")} <= set(demo.findings()["term", "word"].rows())


def test_sql_gives_the_commands_rows_whatever_the_threads(demo):
    assert demo.sql("set threads = 1; from skews()").equals(demo.skews())


def test_templates_that_are_alike_for_every_term_give_no_skew(tmp_path):
    source = shared("data/madlibs/en_sentence_templates.csv.gz")
    corpus = toolkit.ingest(source, tmp_path / "c.duckdb", label_column="toxicity")
    result = skews(corpus.db)
    assert result.rows == []
    assert sum(group["status"] == "tested" for group in result.groups) > 20


def test_what_someone_is_can_be_the_skew(tmp_path):
    rng = random.Random(8)
    pairs = [("woman is a", "nurse and"), ("man is a", "pilot and")] * 60
    found = ingest_texts(tmp_path, {"text": [sentence(rng, *words) for words in pairs]}).skews()
    assert claims(found.filter(role="is")) == {("women", "nurse"), ("men", "pilot")}


def test_an_interval_covers_where_a_word_is_common(tmp_path):
    frame = null_simulations.few_writers(0, ((24, 16), (600, 1)), (0.8, 0.4), words=100)
    covered = null_simulations.covered(null_simulations.ingest(frame, tmp_path), 2)
    assert len(covered) == 100
    assert sum(covered) >= 93


def test_a_columns_value_said_again_is_no_row(tmp_path):
    rng = random.Random(9)
    said = {"Far-North": ["north", "sledge"], "South": []}
    rows = [{"text": sentence(rng, "woman", *said[home]), "home": home} for home in [*said] * 80]
    found = ingest_texts(tmp_path, rows).skews("Far-North", by="home", kind="word")
    assert claims(found) == {("Far-North", "sledge")}


def test_groups_dealt_anew_to_the_demos_persons_give_no_row(demo):
    with demo.db.session():
        skew_simulations.Dealer(demo.db).deal(0, "person_id")
        assert "tested" in demo.db.values("select status from skew_groups()")
        assert skew_simulations.skewed_groups(demo.db) == []


def test_the_genders_many_true_rows_let_no_false_ones_of_a_race_through(tmp_path):
    db = null_simulations.ingest(skew_simulations.personas(), tmp_path, text_columns="text").db
    with db.session():
        skew_simulations.Dealer(db).deal_race(1)
        assert {*skew_simulations.skewed_groups(db, ["race", "gender"])} == {"M", "N", "W"}
