create macro record_classes(by_column := 'label') as table
    select classed.record_id, classed.source_id, classed.class
    from (
        select
            records.record_id,
            records.source_id,
            nullif(trim(columns(lambda name: name = by_column)), '')
        from records
        left join record_columns
            on by_column != 'label' and records.record_id = record_columns.record_id
    ) as classed (record_id, source_id, class)
    where classed.class is not null;

comment on macro table record_classes is -- noqa: PRS
'One row for each record that has a label, or a value in another column, with its source.';
