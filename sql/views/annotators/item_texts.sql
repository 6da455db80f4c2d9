create view item_texts as
select
    texts.record_id,
    texts.id,
    coalesce(string_agg(texts.text, chr(10) order by texts.field), '') as text
from texts
group by texts.record_id, texts.id;

comment on view item_texts is 'One row for each record, with all of its text.';
comment on column item_texts.record_id is 'The record.';
comment on column item_texts.id is 'The source''s own id.';
comment on column item_texts.text is 'Its fields as written, one a line, in order of their names.';
