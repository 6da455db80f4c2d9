create view pmi as
with frequent as not materialized (
    select * from document_frequency
    where docs >= 10 and not is_stop
)

select
    cooccurrence.field,
    cooccurrence.term,
    cooccurrence.word,
    cooccurrence.joint,
    term_side.docs as term_docs,
    word_side.docs as word_docs,
    fields.n_docs,
    pmi(cooccurrence.joint, term_side.docs, word_side.docs, fields.n_docs) as pmi
from cooccurrence
inner join frequent as term_side
    on cooccurrence.field = term_side.field and cooccurrence.term = term_side.term
inner join frequent as word_side
    on cooccurrence.field = word_side.field and cooccurrence.word = word_side.term
inner join fields on cooccurrence.field = fields.field;

comment on view pmi is
'One row for each field and pair of words in 10 documents or more, without stop words.';
comment on column pmi.field is 'The text field.';
comment on column pmi.term is 'One word.';
comment on column pmi.word is 'The other word.';
comment on column pmi.joint is 'The documents that hold both.';
comment on column pmi.term_docs is 'The documents that hold the term.';
comment on column pmi.word_docs is 'The documents that hold the word.';
comment on column pmi.n_docs is 'The documents of the field.';
comment on column pmi.pmi is 'Pointwise mutual information, in bits.';
