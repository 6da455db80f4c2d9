-- family_table and source_table name relations as skew_family and skew_sources give, and `counted`
-- those of cell_weights, skew_hits and count_hits. Rows that could reach asked.most_q are tested,
-- and so is any that expects asked.least_expected hits on each side.
create macro skew_tests(family_table, source_table, counted, asked) as table
    with paired_tests as materialized (select * from preference_skews(asked)),

    tried as (
        select identity_group, family, in_a_theme, claim_id, member_units, rival, neighbour
        from query_table(family_table)
        union all by name
        select identity_group, family, in_a_theme, claim_id, group_units as member_units
        from paired_tests
    ),

    lists as materialized (select * from skew_lists('tried', asked)),

    wanted as materialized (
        select * from query_table(family_table) as given
        where given.has_five_hits or given.rough_expected >= asked['least_expected']
    ),

    -- An intersection must have a table against each neighbour.
    tables as materialized (
        select * from stratified_tables('wanted', counted['weights'], counted['counts'])
        where one_hits + other_hits < (1 - 1e-9) * (one_units + other_units)
        qualify neighbour is null or count(*) over (partition by claim_id) = 2
    ),

    -- Shared sources only weaken a result, so a row must first hold with its units independent.
    independent_tests as materialized (
        select scored.claim_id, lists.*, normal_p(sqrt(scored.g2)) / 2 as p_value
        from (
            select
                claim_id,
                identity_group,
                family,
                in_a_theme,
                min(g2(one_hits, one_units, one_hits + other_hits, one_units + other_units)) as g2
            from tables
            where hits >= 5
            group by all
        ) as scored
        inner join lists using (identity_group, family, in_a_theme)
        where scored.g2 > 1
    ),

    candidates as materialized (
        select * from tables
        where
            claim_id in (
                select screened.claim_id from skew_q_values('independent_tests') as screened
                where screened.q_value <= asked['most_q']
            )
            or (one_hits + other_hits) * least(typical_share, 1 - typical_share)
            >= asked['least_expected']
    ),

    source_sums as materialized (
        select * from stratified_sums(
            'candidates',
            counted['weights'],
            counted['hits'],
            source_table,
            sampled := (select count(*) > 100000 from person_units)
        )
    ),

    estimates as (
        select
            tested.*,
            -- Where the others never have the attribute, they are given half a unit.
            one.rate / case when all_hits > tested.hits then other.rate else 0.5 / other.units end
                as ratio,
            tested.hits / group_units * other.rate / nullif(one.rate, 0) as expected_rate
        -- Most roles are rare, and Yates's whole correction would hide half of those that hold.
        from clustered_test('source_sums', continuity := 0.25) as tested
        union all by name
        select * from paired_tests
    ),

    -- An intersection has the figures of the neighbour from which it differs less.
    claims as materialized (
        select
            estimates.* replace (
                max(case when sources >= 5 and ratio > ratio_margin then p_above else 1 end)
                    over each_claim as p_value
            ),
            lists.* exclude (identity_group, family, in_a_theme)
        from estimates
        inner join lists using (identity_group, family, in_a_theme)
        window each_claim as (partition by claim_id)
        qualify row_number() over (each_claim order by ratio / ratio_margin, neighbour) = 1
    )

    select * from skew_q_values('claims');

comment on macro table skew_tests is -- noqa: PRS
'One row for each group and attribute that was tested: its ratio, interval and q-value.';
