"""The one test, against scipy, statsmodels and the truth of simulations."""

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from polars.testing import assert_frame_equal
from scipy import stats

from tests import oracle
from tests.rate_simulations import Units, covers, favoured, run_test, two_sides
from toolkit.store.database import Database

LONE, WRITERS = (600, 1), (24, 16)


@pytest.fixture(scope="module")
def db(empty_file):
    return Database(empty_file)


def test_independent_units_get_the_g_test(db):
    units = two_sides(np.random.default_rng(0), [(80, 1), (300, 1)], (0.2, 0.1), 50)
    tables = (
        [[side.sum(), (~side).sum()] for side in (hits[units.is_member], hits[~units.is_member])]
        for hits in units.hits.T
    )
    expected = list(map(oracle.g_test, tables))
    assert run_test(db, units)["p_value"].to_list() == pytest.approx(expected, rel=1e-4)


def mixed_sources(rng, attributes):
    """Sources hold both sides, and raise or lower them together."""
    sources = np.arange(150).repeat(rng.integers(4, 24, 150))
    is_member = rng.random(len(sources)) < rng.beta(0.3, 0.3, 150)[sources]
    rates = (
        favoured(rng, 150, 0.3, 0.2, attributes)[sources] * np.where(is_member, 1, 0.85)[:, None]
    )
    return Units(is_member, sources[None], rng.random(rates.shape) < rates)


@pytest.mark.parametrize(
    "make",
    [
        lambda rng: two_sides(rng, [(1500, 1), (100, 10)], (0.35, 0.3), 25),
        lambda rng: two_sides(rng, [(80, 12), (120, 8)], (0.7, 0.62), 25),
        lambda rng: mixed_sources(rng, 25),
    ],
    ids=["one side clustered", "both", "sources with both sides"],
)
def test_scores_and_intervals_are_those_of_cluster_robust_regression(db, make):
    units = make(np.random.default_rng(1))
    design, by_source = sm.add_constant(1.0 * units.is_member), {"groups": units.sources[0]}
    fits = [
        sm.GLM(1.0 * hits, design, sm.families.Poisson()).fit(
            cov_type="cluster", cov_kwds=by_source
        )
        for hits in units.hits.T
    ]
    tested = run_test(db, units)
    assert np.log(tested["ratio"]).to_list() == pytest.approx([fit.params[1] for fit in fits])
    margins = np.log(tested["high"] / tested["ratio"]).to_numpy()
    assert margins == pytest.approx([1.96 * fit.bse[1] for fit in fits], rel=0.15)
    assert tested["z"].to_list() == pytest.approx(
        [fit.tvalues[1] for fit in fits], rel=0.15, abs=0.3
    )


def test_both_routes_to_the_sums_agree(db):
    units = mixed_sources(np.random.default_rng(2), 20)
    assert_frame_equal(
        run_test(db, units),
        run_test(db, units, against_rest=True),
        check_dtypes=False,
        rel_tol=1e-4,
    )


@pytest.mark.parametrize("sizes", [(LONE, WRITERS), (WRITERS, LONE)], ids=["others", "group"])
@pytest.mark.parametrize("rates", [(0.02, 0.01), (0.1, 0.05), (0.4, 0.2), (0.8, 0.4), (0.8, 0.8)])
def test_intervals_cover_whichever_side_is_clustered(db, sizes, rates):
    tested = run_test(db, two_sides(np.random.default_rng(3), sizes, rates, 1200))
    assert covers(tested, rates[0] / rates[1]).mean() >= 0.93


@pytest.mark.parametrize("rate", [0.01, 0.05, 0.3])
def test_a_few_writers_favourite_words_give_no_finding(db, rate):
    units = two_sides(np.random.default_rng(4), (LONE, WRITERS), (rate, rate), 40 * 60)
    families = np.array_split(run_test(db, units)["p_value"].to_numpy(), 60)
    assert np.mean([each.min() <= 0.05 / 40 for each in families]) <= 0.05
    as_if_independent = Units(
        units.is_member, np.arange(len(units.hits))[None], units.hits[:, :200]
    )
    assert (run_test(db, as_if_independent)["p_value"] < 0.05).mean() > 0.1


def test_a_real_difference_is_found(db):
    units = two_sides(np.random.default_rng(5), (LONE, WRITERS), (0.3, 0.1), 300, 0.05)
    assert (run_test(db, units)["p_value"] < 0.05 / 40).mean() > 0.9


def test_the_weakest_relation_gives_the_score_and_the_widest_the_interval(db):
    rng = np.random.default_rng(6)
    units = mixed_sources(rng, 30)
    relations = np.vstack([units.sources, rng.integers(12, size=units.sources.shape)])
    both = run_test(db, units._replace(sources=relations))
    each = [run_test(db, units._replace(sources=related[None])) for related in relations]
    assert (each[0]["high"] > each[1]["high"]).sum() > 0
    for column in ("p_value", "high"):
        assert both[column].to_list() == pytest.approx(np.maximum(*(e[column] for e in each)))


@pytest.mark.parametrize("freedom", [3, 9, 40, 1000])
def test_the_approximation_of_students_t_is_close(db, freedom):
    critical = stats.t.ppf([0.975, 0.9995], freedom)
    scores = db.values("select normal_score(pow(unnest(?), 2), ?)", [list(critical), freedom])
    assert scores == pytest.approx(stats.norm.ppf([0.975, 0.9995]), rel=0.025)
    assert db.values("select t_value(?)", [freedom]) == pytest.approx(critical[:1], rel=0.02)


def test_a_sample_of_the_others_sources_gives_nearly_the_intervals_of_all(db):
    rng = np.random.default_rng(2)
    sources = np.arange(12_000).repeat(rng.integers(1, 9, 12_000))
    is_member = rng.random(len(sources)) < np.where(sources < 200, 0.5, 0)
    rates = np.hstack([favoured(rng, 12_000, rate, 0.3, 6) for rate in (0.03, 0.3)])[sources]
    units = Units(is_member, sources[None], rng.random(rates.shape) < rates)
    whole = run_test(db, units)
    depths = pl.DataFrame({"depth": rng.geometric(0.5, 12_000) - 1}).with_row_index("source_id")
    sampled = run_test(db, units, draws=depths.with_columns(relation_id=0, spared=0))
    assert sampled["ratio"].equals(whole["ratio"]) and not sampled["z"].equals(whole["z"])
    ours, exact = ((each["high"] / each["low"]).log().to_list() for each in (sampled, whole))
    assert ours[:6] == pytest.approx(exact[:6], rel=0.02)
    assert ours[6:] == pytest.approx(exact[6:], rel=0.06)


def test_each_halving_keeps_half_of_the_sources(demo):
    halvings = np.array(demo.db.values("select depth - spared from source_draws"))
    for times in (1, 2, 3):
        kept = int((halvings >= times).sum())
        assert stats.binomtest(kept, len(halvings), 0.5**times).pvalue > 0.001
