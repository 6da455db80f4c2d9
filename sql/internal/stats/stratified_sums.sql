-- pair_tables names rows of stratified_tables, and weight_table a relation as cell_weights gives.
-- hit_table names one of unit_id, cell and attribute_id, and source_table one of unit_id, cell,
-- relation_id and source_id.
--
-- To centre the residuals, each source's size is needed in each comparison, which is slow for
-- hundreds of small groups. So if `sampled`, the sizes on the others' side come from a sample of
-- their sources (Horvitz and Thompson 1952). These are halved for as long as that leaves 7,000
-- units, and three for each of the group's. Hits, and the group's side, are always counted whole.
create macro stratified_sums(
    pair_tables, weight_table, hit_table, source_table, sampled := false
) as table
    with comparisons as materialized (
        select
            weighed.comparison,
            -- What the squared sizes would sum to, were each unit its own source.
            sum(weighed.units * pow(weighed.weight, 2)) filter (weighed.is_member) as one,
            sum(weighed.units * pow(weighed.weight, 2)) filter (not weighed.is_member) as other,
            sampled::integer * floor(log2(greatest(
                sum(weighed.units) filter (not weighed.is_member)
                / greatest(3 * sum(weighed.units) filter (weighed.is_member), 7000),
                1
            )))::integer as halvings
        from query_table(weight_table) as weighed
        where weighed.comparison in (select asked.comparison from query_table(pair_tables) as asked)
        group by all
    ),

    asked_weights as materialized (
        select
            weighed.comparison,
            weighed.cell,
            weighed.place,
            comparisons.halvings,
            comparisons.halvings * (not weighed.is_member)::integer as depth,
            weighed.weight * weighed.is_member::integer as one,
            weighed.weight * (not weighed.is_member)::integer as other
        from query_table(weight_table) as weighed
        inner join comparisons on weighed.comparison = comparisons.comparison
    ),

    -- A row for each halving that the source survives. One with no text of its own survives all.
    source_cells as materialized (
        select
            counted.*,
            coalesce(draws.spared, 16) as spared,
            unnest(range(1 + sampled::integer * coalesce(draws.depth, 16)))::integer as depth
        from (
            select relation_id, source_id, cell, count(*)::integer as units
            from query_table(source_table)
            where cell in (select asked_weights.cell from asked_weights)
            group by all
        ) as counted
        left join (select * from source_draws where sampled) as draws using (relation_id, source_id)
    ),

    source_sizes as materialized (
        select
            comparison,
            relation_id,
            source_id,
            pow(0.5, greatest(min(halvings - spared), 0)) as chance,
            sum(units * asked_weights.one) as one,
            sum(units * asked_weights.other) / chance as other
        from source_cells
        inner join asked_weights using (cell, depth)
        group by comparison, relation_id, source_id
    ),

    size_sums as (
        select
            comparison,
            relation_id,
            sum(one * one) as one_one,
            sum(one * other) as one_other,
            sum(other * other * chance) as other_other
        from source_sizes
        group by all
    ),

    asked_hits as materialized (
        select held.attribute_id, held.cell, origins.relation_id, origins.source_id
        from query_table(hit_table) as held
        inner join query_table(source_table) as origins on held.unit_id = origins.unit_id
        semi join query_table(pair_tables) as asked on held.attribute_id = asked.attribute_id
    ),

    source_hits as materialized (
        select
            asked.comparison,
            asked.attribute_id,
            asked_hits.relation_id,
            asked_hits.source_id,
            sum(asked_weights.one) as one,
            sum(asked_weights.other) as other
        from asked_hits
        inner join query_table(pair_tables) as asked on asked_hits.attribute_id = asked.attribute_id
        inner join asked_weights on hash(asked.comparison, asked_hits.cell) = asked_weights.place
        group by all
    ),

    hit_sums as (
        select
            hits.comparison,
            hits.attribute_id,
            hits.relation_id,
            count(*) filter (hits.one > 0) as group_sources,
            count(*) as all_sources,
            [sum(hits.one * hits.one), sum(hits.one * coalesce(sizes.one, 0))] as one_one,
            [sum(hits.other * hits.other), sum(hits.other * coalesce(sizes.other, 0))]
                as other_other,
            [
                sum(hits.one * hits.other), sum(hits.one * coalesce(sizes.other, 0)),
                sum(coalesce(sizes.one, 0) * hits.other)
            ] as one_other
        from source_hits as hits
        left join source_sizes as sizes using (comparison, relation_id, source_id)
        group by all
    ),

    residuals as (
        select
            asked.*,
            hit_sums.relation_id,
            min(hit_sums.group_sources) over each_test as sources,
            min(hit_sums.all_sources) over each_test as all_sources,
            size_sums.one_one / comparisons.one as one_source_size,
            size_sums.other_other / comparisons.other as other_source_size,
            asked.one_hits / asked.one_units as one_rate,
            asked.other_hits / asked.other_units as other_rate,
            residual_products(
                hit_sums.one_one || [hit_sums.one_one[2], size_sums.one_one], one_rate, one_rate
            ) / pow(1 - asked.typical_share, 2) as one_squares,
            residual_products(
                hit_sums.other_other || [hit_sums.other_other[2], size_sums.other_other],
                other_rate,
                other_rate
            ) / pow(asked.typical_share, 2) as other_squares,
            residual_products(hit_sums.one_other || [size_sums.one_other], one_rate, other_rate)
            / asked.typical_share / (1 - asked.typical_share) as products
        from query_table(pair_tables) as asked
        inner join hit_sums using (comparison, attribute_id)
        inner join size_sums using (comparison, relation_id)
        inner join comparisons using (comparison)
        window each_test as (partition by asked.comparison, asked.attribute_id)
    )

    select
        * exclude (
            one_hits, one_units, one_rate, one_squares, one_source_size,
            other_hits, other_units, other_rate, other_squares, other_source_size
        ),
        hash(comparison, attribute_id) as test_id,
        test_side(one_units, one_hits, one_squares, one_source_size) as one,
        test_side(other_units, other_hits, other_squares, other_source_size) as other,
        1.0 as unexplained
    from residuals;

comment on macro table stratified_sums is -- noqa: PRS
'One row for each of the tables and each relation, as clustered_test takes them.';
