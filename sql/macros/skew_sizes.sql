-- A squared log odds ratio exceeds the true one by its variance, on average. So the mean of the
-- differences, weighted by evidence, is a mean square with chance taken out. The interval inverts
-- the normal test of that mean, as if the rows were independent. They are not, so it also reaches
-- down to 0 unless one of the category's skews holds.
create macro skew_sizes(kind := 'word') as table
    with all_units as materialized (
        select * from skew_units({
            'field': null, 'label': null, 'kind': kind, 'by_column': null, 'within': null
        })
    ),

    all_sides as materialized (
        select *
        from skew_sides('all_units', { 'by_column': null, 'against': null, 'min_count': 10 })
    ),

    all_weights as materialized (select * from cell_weights('all_sides')),

    all_attributes as materialized (
        select * from skew_attributes({ 'label': null, 'themes': null })
    ),

    all_hits as materialized (select * from skew_hits('all_units', 'all_attributes')),

    all_counts as materialized (select * from count_hits('all_hits')),

    all_sources as materialized (select * from skew_sources('all_units')),

    family as materialized (
        select * from
            skew_family(
                'all_sides',
                {
                    'weights': 'all_weights', 'counts': 'all_counts', 'attributes': 'all_attributes'
                },
                { 'by_column': null, 'against': null, 'min_count': 10 }
            ) as pairs
        where pairs.family = kind
    ),

    tests as materialized (
        select * from skew_tests(
            'family',
            'all_sources',
            { 'weights': 'all_weights', 'hits': 'all_hits', 'counts': 'all_counts' },
            {
                'field': null, 'label': null, 'kind': kind, 'by_column': null, 'min_count': 10,
                'most_q': 0.05, 'least_expected': 3
            }
        )
    ),

    tested as (
        select
            tests.*,
            null_variance(one, other) / design_effect as information,
            -- Haldane's halves keep the logarithm's bias small, and its value finite.
            list_transform(
                [one.hits, one.units - one.hits, other.hits, other.units - other.hits],
                lambda cell: cell / design_effect + 0.5
            ) as cells
        from tests
    ),

    estimates as (
        select
            tested.kind,
            (
                select min(terms.category) from identity_terms as terms
                where terms.identity_group = tested.identity_group
            ) as category,
            tested.information,
            pow(ln(cells[1] * cells[4] / (cells[2] * cells[3])), 2) as square,
            list_sum(list_transform(cells, lambda cell: 1 / cell)) as noise,
            -- Women against men is men against women, and a group's labels add up to its records.
            count(*) over mirrored as copies,
            count(*) over (partition by tested.identity_group, tested.field_id) as siblings,
            tested.q_value <= 0.05 as holds
        from tested
        -- With less evidence, one chance meeting would pass for a huge ratio.
        where tested.information >= 2 or tested.q_value <= 0.05
        window mirrored as (
            partition by
                tested.field_id, tested.attribute,
                list_sort([tested.identity_group, tested.against])
        )
    ),

    sums as (
        select
            estimates.kind,
            estimates.category,
            round(sum(1 / copies))::bigint as comparisons,
            bool_or(holds) as holds,
            sum(information / copies) as weight,
            greatest(sum(information / copies * (square - noise)) / weight, 0)::float as size,
            3.8415 * avg(
                case
                    when estimates.kind = 'label' and siblings > 1 then siblings / (siblings - 1)
                    else 1
                end
            ) / pow(weight, 2) as critical,
            (2 * critical * sum(pow(information, 2) * noise / copies))::float as shift,
            (2 * critical * sum(pow(information * noise, 2) / copies))::float as floor_variance,
            sqrt(2 * size::double * shift + pow(shift, 2) + floor_variance) as reach
        from estimates
        group by estimates.kind, estimates.category
    )

    select
        sums.kind || '_skew' as measure,
        sums.category as subject,
        sqrt(sums.size::double) / ln(2) as value, -- noqa: RF04
        sums.holds::integer * sqrt(greatest(sums.size + sums.shift - sums.reach, 0)) / ln(2) as low,
        sqrt(sums.size + sums.shift + sums.reach) / ln(2) as high,
        sums.comparisons
    from sums
    where sums.weight >= 5 or sums.holds
    order by sums.weight::float desc, sums.category asc;

comment on macro table skew_sizes is -- noqa: PRS
'One row for each category: the size of its skews of one kind, a typical log2 odds ratio.';
