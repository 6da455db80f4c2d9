create macro findings(
    terms := null,
    field := null,
    label := null,
    min_count := 10,
    cross_field := false,
    novel := false
) as table
    with finding_counts as (
        select * from associations(terms, field, label, cross_field, novel, 1, null, min_count)
    )

    select * from findings_in('finding_counts', terms, label, cross_field);

comment on macro table findings is -- noqa: PRS
'What skewlens findings shows: the associations that hold across all identity terms.';
