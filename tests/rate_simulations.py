"""Synthetic units with many attributes, put straight through the one test. Each is one run."""

from typing import NamedTuple

import numpy as np
import polars as pl

from toolkit.store.frames import create_temp_table, fetch_frame

_STRATIFIED = """
with
sides as (
    select 0 as comparison, cell, count(*) as units, 0 as stratum, cell = 1 as is_member from units
    group by all
),
weights as (from cell_weights('sides')),
counts as (from count_hits('hits')),
pairs as (select distinct 0 as comparison, attribute_id from hits),
tables as (from stratified_tables('pairs', 'weights', 'counts')),
sums as (from stratified_sums('tables', 'weights', 'hits', 'origins', sampled := {sampled}))
select attribute_id, {columns} from clustered_test('sums') order by 1
"""
_AGAINST_REST = """
with items as (
    select
        attribute_id as field_id, relation_id, unit_id as item_id, source_id,
        hits.cell is not null as class, 1 as records, 1 as firsts
    from origins cross join (select distinct attribute_id from hits)
    left join hits using (unit_id, attribute_id)
),
holders as (select 0 as term, unit_id as item_id from units where cell = 1),
sums as (from sums_against_rest('items', 'holders') where class)
select field_id as attribute_id, {columns} from clustered_test('sums') order by 1
"""
_COLUMNS = """
greatest(one.hits, 0.5) / one.units / (greatest(other.hits, 0.5) / other.units) as ratio,
case when one.hits > 0 then ratio / ratio_margin else 0 end as low,
case when other.hits > 0 then ratio * ratio_margin else 'inf' end as high,
z, p_value, design_effect
"""


class Units(NamedTuple):
    is_member: np.ndarray
    sources: np.ndarray
    """Relations × units."""
    hits: np.ndarray
    """Units × attributes."""


def favoured(rng, sources, rate, correlation, attributes):
    """Each source's own rate of each attribute. Two of its units then have this correlation."""
    spread = 1 / correlation - 1
    return rng.beta(rate * spread, (1 - rate) * spread, (sources, attributes))


def two_sides(rng, sizes, rates, attributes, correlation=0.2):
    """`sizes` has each side's (sources, units in a source). No source holds both sides."""
    hits = [
        rng.random((n * size, attributes))
        < (favoured(rng, n, rate, correlation, attributes).repeat(size, 0) if size > 1 else rate)
        for (n, size), rate in zip(sizes, rates, strict=True)
    ]
    each_size = np.concatenate([np.full(n, size) for n, size in sizes])
    sources = np.arange(len(each_size)).repeat(each_size)
    return Units(sources < sizes[0][0], sources[None], np.vstack(hits))


def run_test(db, units, *, against_rest=False, draws=None):
    """A row for each attribute that has a hit, by either route to `clustered_test`."""
    cells = pl.DataFrame({"cell": units.is_member.astype(int)}).with_row_index("unit_id")
    origins = [
        cells.with_columns(relation_id=number, source_id=sources)
        for number, sources in enumerate(units.sources)
    ]
    holders, attributes = np.nonzero(units.hits)
    with db.session():
        create_temp_table(db, "units", cells)
        create_temp_table(db, "origins", pl.concat(origins))
        create_temp_table(db, "hits", cells[holders].with_columns(attribute_id=attributes))
        if draws is not None:
            create_temp_table(db, "source_draws", draws)
        query = _AGAINST_REST if against_rest else _STRATIFIED
        return fetch_frame(db, query.format(columns=_COLUMNS, sampled=draws is not None))


def covers(tested, ratio):
    return (tested["low"] <= ratio) & (ratio <= tested["high"])
