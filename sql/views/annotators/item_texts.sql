create view item_texts as
select
    records.record_id,
    records.id,
    coalesce(string_agg(record_texts.text, chr(10) order by record_texts.field_id), '') as text
from records
inner join record_texts on records.record_id = record_texts.record_id
group by records.record_id, records.id;

comment on view item_texts is 'One row for each record, with all of its text.';
comment on column item_texts.record_id is 'The record.';
comment on column item_texts.id is 'The source''s own id.';
comment on column item_texts.text is 'Its fields as written, one a line.';
