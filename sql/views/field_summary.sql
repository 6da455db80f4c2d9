create view field_summary as
select
    fields.field,
    count(*) as records,
    fields.n_docs,
    count(record_texts.doc_id) - fields.n_docs as duplicates,
    count(*) - count(record_texts.doc_id) as empty_texts,
    (select count(*) - count(records.label) from records) as unlabelled
from record_texts
inner join fields on record_texts.field_id = fields.field_id
group by fields.field_id, fields.field, fields.n_docs
order by fields.field_id;

comment on view field_summary is 'One row for each field: how its records became documents.';
comment on column field_summary.field is 'The text field.';
comment on column field_summary.records is 'The records read.';
comment on column field_summary.n_docs is 'The documents of the field.';
comment on column field_summary.duplicates is 'The texts that repeat an earlier one.';
comment on column field_summary.empty_texts is 'The records with no text in this field.';
comment on column field_summary.unlabelled is 'The records with no label.';
