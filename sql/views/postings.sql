create view postings as
select
    tokens.field_id,
    tokens.doc_id,
    tokens.word_id,
    vocabulary.word,
    vocabulary.is_stop,
    1 as n_words,
    'word' as kind
from tokens
inner join vocabulary on tokens.word_id = vocabulary.word_id
where tokens.is_first;

comment on view postings is 'One row for each document and distinct word in it.';
comment on column postings.field_id is 'The field.';
comment on column postings.doc_id is 'The document.';
comment on column postings.word_id is 'The word.';
comment on column postings.word is 'Its text.';
comment on column postings.is_stop is 'Whether rankings leave it out as a stop word.';
comment on column postings.n_words is 'Always 1, to match ngram_postings.';
comment on column postings.kind is 'Always word, to match phrase_postings.';
