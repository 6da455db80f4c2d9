create view document_frequency as
select
    fields.field,
    vocabulary.word as term,
    sum(word_band_counts.docs)::bigint as docs,
    vocabulary.is_stop,
    word_band_counts.field_id,
    word_band_counts.word_id
from word_band_counts
inner join fields on word_band_counts.field_id = fields.field_id
inner join vocabulary on word_band_counts.word_id = vocabulary.word_id
group by all;

comment on view document_frequency is 'One row for each field and word, stop words included.';
comment on column document_frequency.field is 'The text field.';
comment on column document_frequency.term is 'The word.';
comment on column document_frequency.docs is 'The documents that hold it.';
comment on column document_frequency.is_stop is 'Whether rankings leave it out as a stop word.';
comment on column document_frequency.field_id is 'The field, for joins.';
comment on column document_frequency.word_id is 'The word, for joins.';
