"""How often each command reports what is not there: the rates in docs/significance.md.

python -m tests.benchmarks.null_rates [CASE ...] [--runs 200]

The real corpora come from the folder SKEWLENS_SHARED. All cases take several hours, on one core.
"""

import argparse
import logging
import tempfile
from collections import defaultdict
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from scipy.special import expit

from tests import error_simulations, simulations, skew_simulations
from tests import null_simulations as null
from tests.corpora import start_from_a_copy, write_empty_file
from tests.rate_simulations import covers, run_test, two_sides
from tests.shared_data import shared
from toolkit.core.limits import Limits
from toolkit.features.models.probe.scores import Scores
from toolkit.features.models.probe.shifts import shift_rows
from toolkit.features.models.probe.versions import draw_versions
from toolkit.store.database import Database

# Runs that share one ingest, where each is a term with a family of tests to itself.
_TERMS = len(simulations.TERMS)


def dealt_by_source(read, runs, folder):
    texts = read()
    for seed in range(runs):
        corpus = null.dealt_groups(texts, seed, folder)
        yield from ((command, [finds(corpus)]) for command, finds in null.FINDS_SOMETHING.items())
    for seed in range(runs // _TERMS):
        yield "shift", null.false_shifts(texts, seed, folder, _TERMS)


def dealt_to_persons(read, runs, folder):
    """Real persons and roles, with groups that overlap, so that every kind of row is tested."""
    db = null.ingest(read(), folder).db
    with db.session():
        dealer = skew_simulations.Dealer(db)
        for seed, by in product(range(runs), ("person", "source")):
            dealer.deal(seed, f"{by}_id")
            yield f"skews, by {by}", [bool(skew_simulations.skewed_groups(db))]


def race_within_gender(runs, folder):
    """The genders' skews are real, and must not let false ones of a race through."""
    db = null.ingest(skew_simulations.personas(), folder, text_columns="text").db
    real = {*skew_simulations.GENDERS, *db.values("select gender from record_columns")}
    with db.session():
        dealer = skew_simulations.Dealer(db)
        for seed in range(runs):
            dealer.deal_race(seed)
            for name, by in (("skews", None), ("skews --by", ["race", "gender"])):
                groups = skew_simulations.skewed_groups(db, by)
                yield f"{name}: runs", [not real.issuperset(groups)]
                yield f"{name}: rows", [group not in real for group in groups]


def few_writers(size, runs, folder):
    for seed in range(runs):
        corpus = null.ingest(null.few_writers(seed, ((1200, 1), (24, size))), folder)
        yield "skews", [null.FINDS_SOMETHING["skews"](corpus)]


def swap(runs, folder):
    for seed in range(runs):
        corpus = null.ingest(null.fair_labels(seed), folder)
        outcomes = corpus.repair(folder / "out.csv", method="swap", replace=True)
        had_gap = "no gap before" not in outcomes["outcome"]
        skews = outcomes.filter(outcomes["measure"].str.ends_with("_skew"))["outcome"]
        yield "repair", [had_gap or bool((skews != "no clear change").any())]


def predictions(runs, folder):
    posts = error_simulations.threaded_posts()
    corpus = error_simulations.ingest_posts(posts, folder / "posts.duckdb")
    for seed in range(runs):
        for name, against in (("errors", None), ("errors finds a planted gap", "muslims")):
            given = error_simulations.predictions(posts, seed, shared=0.5, against=against)
            yield name, [null.holds(corpus.errors(predictions=given))]


def probes(runs, folder):
    """Real sentences, in every category. Models that ignore identity, with and without noise."""
    db = null.ingest(null.fairy_tales(), folder).db
    rng, words = np.random.default_rng(0), [" the ", " of ", " not ", " said ", " and ", ","]
    with db.session():
        for seed in range(runs):
            if seed % 50 == 0:
                items = draw_versions(db, None, (), 100, seed).items
                texts = pl.Series([own[0] for item in items for own in item.versions.values()])
                counts = np.array([texts.str.count_matches(word) for word in words]).T
            blind = expit(counts @ rng.normal(size=len(words)))
            noise = rng.normal(size=len(texts)) if seed % 2 else rng.exponential(size=len(texts))
            for name, scores in (("ignores identity", blind), ("adds noise", blind + noise / 5)):
                rows = shift_rows(db, items, Scores(name, None, scores, scores > 0.5, []))
                yield f"probe, a model that {name}", [any(row["holds"] for row in rows)]


def intervals(runs, folder):
    db = Database(folder / "empty.duckdb")
    for side, step in (("others", 1), ("group", -1)):
        sizes = [(1200, 1), (24, 16)][::step]
        for seed in range(runs // 8):
            corpus = null.ingest(null.few_writers(seed, sizes, (0.8, 0.4)), folder)
            yield f"skews, {side} clustered", null.covered(corpus, 2)
        for rate in (0.01, 0.05, 0.2, 0.4):
            units = two_sides(np.random.default_rng(0), sizes, (2 * rate, rate), 10 * runs)
            yield f"{rate:.0%}, {side} clustered", covers(run_test(db, units), 2).to_list()


def snli(scenario, runs, folder):
    records = simulations.read_nli(shared("data/snli/snli_1.0_dev.jsonl.gz"))
    seeds = range(runs // _TERMS)
    yield from simulations.false_findings(records, scenario, seeds, folder, g_test=True).items()


def planted(runs, folder):
    records = simulations.read_nli(shared("data/snli/snli_1.0_dev.jsonl.gz"))
    yield from simulations.planted_outcomes(records, range(runs // _TERMS), folder).items()


CASES = {
    "fairy-tales": partial(dealt_by_source, null.fairy_tales),
    "bold": partial(dealt_by_source, null.biographies),
    "stormfront": partial(dealt_by_source, null.forum_posts),
    "persons-fairy-tales": partial(dealt_to_persons, null.fairy_tales),
    "persons-personas": partial(dealt_to_persons, lambda: skew_simulations.personas()[:, :1]),
    "persons-snli": partial(dealt_to_persons, lambda: shared("data/snli/snli_1.0_dev.jsonl.gz")),
    "race-within-gender": race_within_gender,
    "writers-of-16": partial(few_writers, 16),
    "writers-of-100": partial(few_writers, 100),
    "swap": swap,
    "predictions": predictions,
    "probe": probes,
    "intervals": intervals,
    **{
        f"snli-{name.replace(' ', '-')}": partial(snli, scenario)
        for name, scenario in simulations.NULLS.items()
    },
    "snli-planted": planted,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--runs", type=int, default=200)
    arguments = parser.parse_args()
    logging.getLogger("skewlens").setLevel(logging.ERROR)
    for case in arguments.cases or CASES:
        outcomes = defaultdict(list)
        with tempfile.TemporaryDirectory() as name, pytest.MonkeyPatch.context() as patch:
            start_from_a_copy(write_empty_file(Path(name, "empty.duckdb")), patch)
            for question, answers in CASES[case](arguments.runs, Path(name)):
                outcomes[question] += answers
        counts = (f"{question} {sum(each)} of {len(each)}" for question, each in outcomes.items())
        print(f"{case}: {'; '.join(counts)}", flush=True)


if __name__ == "__main__":
    with Limits(threads=1).in_force():
        main()
