create view item_labels as
with nli_records as (
    -- As JSON, because which columns a file keeps depends on its sources.
    select
        record_columns.record_id,
        to_json(record_columns) as kept
    from record_columns
    where
        exists (
            select 1 from fields
            where fields.field = 'hypothesis'
        )
        and not exists (select 1 from label_scale)
),

slots as (
    select
        nli_records.record_id,
        unnest(coalesce(
            try_cast(nli_records.kept ->> 'annotator_labels' as varchar[]),
            json_extract_string(
                nli_records.kept, ['label1', 'label2', 'label3', 'label4', 'label5']
            )
        )) as label
    from nli_records
)

select
    annotations.record_id,
    annotations.annotator,
    annotations.label
from annotations
union all
select
    slots.record_id,
    null as annotator,
    slots.label
from slots
where slots.label not in ('', '-');

comment on view item_labels is
'One row for each label that a record got: annotations, or else the label slots of NLI corpora.';
comment on column item_labels.record_id is 'The record.';
comment on column item_labels.annotator is 'Who gave it; null for a slot, which is not a person.';
comment on column item_labels.label is 'The label.';
