create view texts as
select
    records.record_id,
    records.id,
    records.label,
    fields.field,
    record_texts.doc_id,
    record_texts.text
from record_texts
inner join records on record_texts.record_id = records.record_id
inner join fields on record_texts.field_id = fields.field_id;

comment on view texts is 'One row for each record and field, with the text as written.';
comment on column texts.record_id is 'The record.';
comment on column texts.id is 'The source''s own id.';
comment on column texts.label is 'The class label.';
comment on column texts.field is 'The text field.';
comment on column texts.doc_id is 'The document; null where the text is empty.';
comment on column texts.text is 'The text as written.';
