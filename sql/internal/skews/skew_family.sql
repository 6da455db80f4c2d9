-- counted names three relations, as cell_weights, count_hits and skew_attributes give. A pair that
-- expects under 0.15 hits reaches the five that it needs less than once in a million times, so
-- without them it need not be corrected for.
create macro skew_family(side_table, counted, asked) as table
    with sizes as (
        select
            weighed.comparison,
            sum(weighed.units * weighed.is_member::integer)::bigint as member_units,
            member_units / sum(weighed.units) as share
        from query_table(counted['weights']) as weighed
        group by weighed.comparison
        having member_units >= asked['min_count']
    ),

    compared as materialized (
        select distinct sizes.*, unit, across, field_id, identity_group, rival, neighbour
        from query_table(side_table) as placed
        inner join sizes using (comparison)
        where placed.is_member
    ),

    -- Of a column with two values, each is the other's rival.
    only_others as (
        select one.identity_group, min(other.identity_group) as rival
        from compared as one
        inner join compared as other
            on asked['by_column'] is not null and one.identity_group != other.identity_group
        group by all
        having count(distinct other.identity_group) = 1
    ),

    frequent as (
        select named.* exclude (part_ids), totals.hits
        from query_table(counted['attributes']) as named
        inner join (
            select own.attribute_id, sum(own.hits) as hits
            from query_table(counted['counts']) as own
            group by all
        ) as totals on named.attribute_id = totals.attribute_id
        where totals.hits >= greatest(asked['min_count'], 1)
    ),

    with_five_hits as (
        select hash(weighed.comparison, own.attribute_id) as pair
        from query_table(counted['counts']) as own
        inner join query_table(counted['weights']) as weighed on own.cell = weighed.cell
        where weighed.is_member
        group by weighed.comparison, own.attribute_id
        having sum(own.hits) >= 5
    )

    select
        compared.comparison,
        frequent.* exclude (hits, is_majority, in_a_theme),
        compared.identity_group,
        compared.field_id,
        compared.neighbour,
        compared.member_units,
        case when asked['against'] is null then coalesce(compared.rival, only_others.rival) end
            as rival,
        -- An intersection's two comparisons make one claim.
        hash(compared.identity_group, compared.field_id, frequent.attribute_id) as claim_id,
        frequent.kind || case when compared.neighbour is null then '' else ' of two' end as family,
        coalesce(frequent.in_a_theme, false) as in_a_theme,
        coalesce(frequent.is_majority, false) as is_majority,
        coalesce(
            compared.rival,
            only_others.rival,
            case when asked['by_column'] is null then 'other people' else 'the rest' end
        ) as against,
        hash(compared.comparison, frequent.attribute_id) in (from with_five_hits) as has_five_hits,
        frequent.hits * compared.share as rough_expected
    from compared
    inner join frequent
        on
            case when compared.unit = 'text' then 'sentence' else compared.unit end
            = case frequent.kind
                when 'label' then 'record' when 'added' then 'pair' when 'role' then 'person'
                else 'sentence'
            end
            and compared.across = coalesce(frequent.role = 'is', false)
    left join only_others on compared.identity_group = only_others.identity_group
    where
        (rough_expected >= 0.15 or has_five_hits)
        -- A large group could have every use of a rare word by chance.
        and frequent.hits * ln(compared.share) <= ln(0.002)
        -- That one of two rivals gets the usual label only mirrors the other's getting the rest.
        and not (
            frequent.is_majority is true and coalesce(compared.rival, only_others.rival) is not null
        );

comment on macro table skew_family is -- noqa: PRS
'One row for each comparison and attribute that are frequent enough to test.';
