create macro skew_groups(
    field := null,
    label := null,
    by_column := null,
    within := null,
    min_count := 10,
    against := null
) as table
    with all_units as materialized (
        select * from skew_units({
            'field': field, 'label': label, 'kind': 'word', 'by_column': by_column, 'within': within
        })
    ),

    all_sides as materialized (
        select * from skew_sides(
            'all_units', { 'by_column': by_column, 'against': against, 'min_count': min_count }
        )
    ),

    -- An intersection is compared only where it has both neighbours to stand against.
    compared as (
        select identity_group, min(units) as units
        from (
            select
                all_sides.identity_group,
                all_sides.comparison,
                coalesce(sum(weighed.units), 0) as units
            from all_sides
            left join cell_weights('all_sides') as weighed using (comparison, cell)
            where all_sides.is_member
            group by all
        ) as by_comparison
        group by all
    ),

    members as (
        select
            all_units.doc_id,
            unnest(case
                when by_column is null
                    then casts.genders || casts.identity_groups || casts.intersections
                else all_units.by_values || crossed_values(all_units.by_values)
            end) as identity_group,
            unnest(as_list(by_column)) as category
        from all_units
        left join casts on all_units.cast_id = casts.cast_id
    ),

    counted as (
        select identity_group, category, min(units) as units, min(sources) as sources
        from (
            select
                members.identity_group,
                members.category,
                count(*) as units,
                count(distinct origins.source_id) as sources
            from members
            inner join document_sources as origins on members.doc_id = origins.doc_id
            group by members.identity_group, members.category, origins.relation_id
        ) as by_relation
        group by all
    )

    select
        counted.identity_group,
        coalesce(counted.category, (
            select min(terms.category) from identity_terms as terms
            where by_column is null and terms.identity_group = counted.identity_group
        ), 'intersection') as category,
        counted.units,
        coalesce(compared.units, 0)::bigint as compared_units,
        counted.sources,
        case
            when is_mostly_unread() then 'mostly unread'
            when counted.units < min_count then 'too rare'
            when counted.sources < 5 then 'too few sources'
            when compared_units < greatest(min_count, 1) then 'no comparison'
            else 'tested'
        end as status
    from counted
    left join compared on counted.identity_group = compared.identity_group
    where
        counted.identity_group is distinct from against
        and (
            counted.units >= min_count
            or counted.identity_group not in (select intersections.name from intersections)
        )
    order by counted.units desc, counted.identity_group asc;

comment on macro table skew_groups is -- noqa: PRS
'One row for each group that the corpus mentions, and whether skews could test it.';
