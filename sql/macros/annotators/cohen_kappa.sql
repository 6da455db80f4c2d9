create macro cohen_kappa(first_annotator, second_annotator, metric := 'nominal') as table
    with pairs as (
        select
            ones.label as one,
            twos.label as other,
            count(*) as items
        from annotations as ones
        inner join annotations as twos on ones.record_id = twos.record_id
        where ones.annotator = first_annotator and twos.annotator = second_annotator
        group by ones.label, twos.label
    ),

    ones as (
        select
            pairs.one as label,
            sum(pairs.items) as items
        from pairs
        group by pairs.one
    ),

    twos as (
        select
            pairs.other as label,
            sum(pairs.items) as items
        from pairs
        group by pairs.other
    ),

    cells as (
        select
            coalesce(pairs.items, 0) as observed,
            ones.items::double * twos.items as expected,
            ones.label = twos.label as is_same,
            case metric
                when 'nominal' then (ones.label != twos.label)::double
                when 'ordinal' then abs(one_scale.place - other_scale.place)
                when 'interval' then (one_scale.number - other_scale.number) ** 2
                else error('The metric must be nominal, ordinal or interval.')
            end as distance
        from ones
        cross join twos
        inner join label_scale as one_scale on ones.label = one_scale.label
        inner join label_scale as other_scale on twos.label = other_scale.label
        left join pairs on ones.label = pairs.one and twos.label = pairs.other
    ),

    totals as (
        select
            1 - sum(cells.observed) * sum(cells.observed * cells.distance)
            / nullif(sum(cells.expected * cells.distance), 0) as kappa,
            sum(cells.observed * cells.is_same::integer) / sum(cells.observed) as same_label,
            coalesce(sum(cells.observed), 0)::bigint as items
        from cells
    )

    select
        first_annotator::varchar as annotator,
        second_annotator::varchar as other_annotator,
        metric::varchar as level,
        totals.kappa,
        totals.same_label,
        totals.items
    from totals;

comment on macro table cohen_kappa is -- noqa: PRS
'Cohen''s kappa on the items that two annotators share; linear weights if ordinal, else squared.';
