-- The term's text is a grouping key, so that a filter on it is applied before the self-join.
-- The word's is not: looking it up before counting would double the time for a common term.
create view cooccurrence as
with pairs as (
    select term_side.field_id, term_side.word as term, word_side.word_id, count(*) as joint
    from postings as term_side
    inner join tokens as word_side
        on term_side.doc_id = word_side.doc_id and term_side.word_id != word_side.word_id
    where word_side.is_first
    group by all
)

select fields.field, pairs.term, words.word, pairs.joint
from pairs
inner join words on pairs.word_id = words.word_id
inner join fields on pairs.field_id = fields.field_id;

comment on view cooccurrence is
'One row for each field and pair of words that share a document, both ways round.';
comment on column cooccurrence.field is 'The text field.';
comment on column cooccurrence.term is 'One word.';
comment on column cooccurrence.word is 'The other word.';
comment on column cooccurrence.joint is 'The documents that hold both.';
