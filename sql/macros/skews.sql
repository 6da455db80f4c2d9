-- Each step is a file of sql/internal/skews. skew_tests.sql calls the test itself, which is
-- sql/internal/stats/clustered_test.sql.
create macro skews(
    identity_groups := null,
    field := null,
    label := null,
    kind := null,
    by_column := null,
    within := null,
    top := 20,
    min_count := 10,
    themes := null,
    examples := 1,
    with_weak := false,
    against := null,
    most_q := 0.05,
    with_minor := false
) as table
    with all_units as materialized (
        select * from skew_units({
            'field': field, 'label': label, 'kind': kind, 'by_column': by_column, 'within': within
        })
    ),

    all_sides as materialized (
        select * from skew_sides(
            'all_units', { 'by_column': by_column, 'against': against, 'min_count': min_count }
        )
    ),

    all_weights as materialized (select * from cell_weights('all_sides')),

    all_attributes as materialized (
        select * from skew_attributes({ 'label': label, 'themes': themes })
    ),

    all_hits as materialized (select * from skew_hits('all_units', 'all_attributes')),

    all_counts as materialized (select * from count_hits('all_hits')),

    all_sources as materialized (select * from skew_sources('all_units')),

    family as materialized (
        select * from skew_family(
            'all_sides',
            { 'weights': 'all_weights', 'counts': 'all_counts', 'attributes': 'all_attributes' },
            { 'by_column': by_column, 'against': against, 'min_count': min_count }
        )
    ),

    tested as materialized (
        select * from skew_tests(
            'family',
            'all_sources',
            { 'weights': 'all_weights', 'hits': 'all_hits', 'counts': 'all_counts' },
            {
                'field': field, 'label': label, 'kind': kind, 'by_column': by_column,
                'min_count': min_count, 'most_q': most_q,
                'least_expected': case when with_weak then 0 end
            }
        )
    ),

    holding as materialized (
        select * from tested
        where (with_weak or tested.q_value <= most_q) and tested.kind = coalesce(kind, tested.kind)
    ),

    worded as materialized (
        select * from skew_words(
            'holding',
            { 'weights': 'all_weights', 'counts': 'all_counts', 'attributes': 'all_attributes' }
        )
    ),

    -- With every tested row, only those that hold are worth quoting and merging.
    quotable as materialized (select * from worded where worded.q_value <= most_q),

    to_quote as materialized (select * from quoted_claims('quotable')),

    matches as materialized (
        select * from skew_matches(
            'to_quote', { 'units': 'all_units', 'weights': 'all_weights', 'hits': 'all_hits' }
        )
    ),

    repeats as materialized (select * from skew_repeats('quotable', 'matches')),

    found as (
        select
            worded.*,
            coalesce(quoted.quotes, []) as quotes,
            coalesce(quoted.word_examples, []) as word_examples,
            list_filter(merged.attributes, lambda other: other != worded.attribute) as also,
            case
                when worded.is_minor then 'says little'
                when worded.rests_on_one_word then 'one word'
                when repeats.leader_id is not null then 'repeat'
                when worded.against = 'other people' and worded.identity_group = 'children'
                    then 'not adults'
            end as minor,
            -- The groups and kinds take turns, strongest rows first.
            row_number() over (
                partition by worded.kind, worded.role, worded.identity_group, minor is null
                order by
                    worded.q_value > 0.05 asc, worded.ratio / worded.ratio_margin desc,
                    worded.attribute asc, worded.field_id asc
            ) as turn
        from worded
        left join skew_quotes('to_quote', 'matches', examples) as quoted using (claim_id)
        left join repeats using (claim_id)
        left join (
            select leader_id, list_sort(list(distinct attribute)) as attributes from repeats
            group by all
        ) as merged on worded.claim_id = merged.leader_id
    ),

    -- These tell little: that a group gets the usual label, and a difference that may be slight.
    shown as (
        select
            found.*,
            row_number() over (
                order by
                    found.minor is not null, found.q_value > 0.05, found.is_majority,
                    found.turn + 2 * (found.ratio / found.ratio_margin < 1.25)::integer,
                    -round(found.z, 6), -found.hits,
                    found.identity_group, found.kind, found.attribute, found.role, found.field_id
            ) as place
        from found
        where
            (identity_groups is null or list_contains(identity_groups, found.identity_group)) and (
                with_weak or with_minor or found.minor is null
                or (found.minor = 'not adults' and identity_groups is not null)
            )
    )

    select
        found.kind,
        found.identity_group,
        case
            when found.neighbour is null then found.against
            else 'both ' || array_to_string(found.neighbours, ' and ')
        end as against,
        coalesce(field, case when (select count(*) > 1 from fields) then fields.field end) as field,
        found.attribute,
        found.words,
        found.hits as units,
        found.group_units,
        found.hits / found.group_units as rate,
        found.expected_rate,
        found.ratio,
        found.ratio / found.ratio_margin as low,
        greatest(found.ratio, 0.5 / found.one.units / nullif(found.other.rate, 0))
        * found.ratio_margin as high,
        found.sources,
        found.q_value,
        found.quotes[1]['text'] as example,
        list_transform(found.quotes, lambda quote: quote['text']) as examples,
        found.p_value,
        found.family_size,
        found.z,
        null_variance(found.one, found.other) as variance,
        found.design_effect,
        found.role,
        found.wording,
        coalesce(found.also, []) as also,
        found.q_value <= 0.05 as holds,
        found.minor,
        list_transform(found.quotes, lambda quote: quote['unit_id']) as example_units,
        found.word_examples
    from shown as found
    left join fields on found.field_id = fields.field_id
    -- No LIMIT, which would make DuckDB 1.4 copy every step into each of its uses.
    where top is null or found.place <= top
    order by found.place;

comment on macro table skews is -- noqa: PRS
'What skewlens skews shows: how each group of people is described unlike otherwise similar people.';
