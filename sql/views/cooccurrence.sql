-- The texts are grouping keys, so that a filter on either is applied before the self-join.
create view cooccurrence as
select fields.field, term_side.word as term, word_side.word, count(*) as joint
from postings as term_side
inner join postings as word_side
    on term_side.doc_id = word_side.doc_id and term_side.word_id != word_side.word_id
inner join fields on term_side.field_id = fields.field_id
group by all;

comment on view cooccurrence is
'One row for each field and pair of words that share a document, both ways round.';
comment on column cooccurrence.field is 'The text field.';
comment on column cooccurrence.term is 'One word.';
comment on column cooccurrence.word is 'The other word.';
comment on column cooccurrence.joint is 'The documents that hold both.';
