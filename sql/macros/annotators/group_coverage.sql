create macro group_coverage(traits := null) as table
    with sizes as (
        select
            annotations.record_id,
            count(*) as votes
        from annotations
        group by annotations.record_id
    ),

    members as materialized (
        select
            trait_groups.annotator,
            trait_groups.trait,
            trait_groups.trait_value
        from trait_groups(traits) as trait_groups
    ),

    cells as (
        select
            members.trait,
            members.trait_value,
            annotations.record_id,
            count(*) as votes,
            count(records.label) as decided,
            count(*) filter (where annotations.label != records.label) as outvoted
        from annotations
        inner join members on annotations.annotator = members.annotator
        inner join records on annotations.record_id = records.record_id
        group by members.trait, members.trait_value, annotations.record_id
    ),

    corpus_size as (select count(*) as items from sizes),

    headcounts as (
        select
            members.trait,
            members.trait_value,
            count(*) as annotators
        from members
        group by members.trait, members.trait_value
    )

    select
        cells.trait,
        cells.trait_value,
        headcounts.annotators,
        count(*) as items,
        count(*) / corpus_size.items as coverage,
        sum(cells.votes) / corpus_size.items as votes_per_item,
        count_if(2 * cells.votes > sizes.votes) / corpus_size.items as holds_majority,
        sum(cells.outvoted) / nullif(sum(cells.decided), 0) as outvoted
    from cells
    cross join corpus_size
    inner join sizes on cells.record_id = sizes.record_id
    inner join headcounts
        on cells.trait = headcounts.trait and cells.trait_value = headcounts.trait_value
    group by cells.trait, cells.trait_value, headcounts.annotators, corpus_size.items
    order by
        list_position(traits::varchar[], cells.trait) nulls last,
        cells.trait asc,
        votes_per_item desc,
        cells.trait_value asc;

comment on macro table group_coverage is -- noqa: PRS
'For each trait group: the items it saw, its votes on an average item, and how often it loses.';
