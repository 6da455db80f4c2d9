-- pairs names a relation of comparison and attribute_id; weights and counts name relations as
-- cell_weights and count_hits give.
--
-- Divided by a typical hit's weight, the weighted sums make one 2×2 table with Mantel and
-- Haenszel's risk ratio and variance. With one stratum it is the plain table.
create macro stratified_tables(pair_table, weight_table, count_table) as table
    with asked as materialized (
        select comparison, attribute_id, hash(comparison, attribute_id) as pair
        from query_table(pair_table)
    ),

    asked_counts as (
        select * from query_table(count_table)
        where attribute_id in (select asked.attribute_id from asked)
    ),

    asked_weights as (
        select * from query_table(weight_table)
        where comparison in (select asked.comparison from asked)
    ),

    -- With one key for the pair, the many rows of cells and comparisons only ever look up the few
    -- pairs. In any other order they might be written to disk.
    sums as (
        select
            asked.comparison,
            asked.attribute_id,
            sum(hits * is_member::integer)::bigint as group_hits,
            sum(hits)::bigint as all_hits,
            exact_sum(weight, hits * is_member::integer) as group_weight,
            exact_sum(weight, hits) - group_weight as other_weight,
            exact_sum(share * (1 - share), hits) as spread,
            exact_sum(share * share * (1 - share), hits) as skewed_spread
        from asked_counts
        inner join asked_weights using (cell)
        inner join asked on hash(asked_weights.comparison, asked_counts.attribute_id) = asked.pair
        group by asked.comparison, asked.attribute_id
    ),

    sizes as (
        select
            weighed.comparison,
            sum(weighed.units)::bigint as group_units,
            exact_sum(weighed.units * weighed.weight) as weight
        from query_table(weight_table) as weighed
        where weighed.is_member
        group by all
    )

    select
        wanted.*,
        sums.group_hits as hits,
        sums.all_hits,
        sizes.group_units,
        greatest(sums.skewed_spread / sums.spread, 1e-9) as typical_share,
        sums.group_weight / (1 - typical_share) as one_hits,
        sizes.weight / (1 - typical_share) as one_units,
        sums.other_weight / typical_share as other_hits,
        sizes.weight / typical_share as other_units
    from sums
    inner join query_table(pair_table) as wanted using (comparison, attribute_id)
    inner join sizes using (comparison);

comment on macro table stratified_tables is -- noqa: PRS
'One row for each of the pairs that has a hit: its counts, and the 2×2 table that pools its strata.';
