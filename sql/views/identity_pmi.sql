create view identity_pmi as
select
    counted.field,
    counted.term,
    identity_terms.category,
    identity_terms.identity_group,
    identity_terms.ambiguous,
    counted.word,
    counted.joint,
    counted.term_docs,
    counted.word_docs,
    counted.n_docs,
    pmi(counted.joint, counted.term_docs, counted.word_docs, counted.n_docs) as pmi,
    counted.sources
from associations() as counted
inner join identity_terms on counted.term = identity_terms.term;

comment on view identity_pmi is
'One row for each field, identity term and word, each in 10 documents or more.';
comment on column identity_pmi.field is 'The text field.';
comment on column identity_pmi.term is 'The identity term.';
comment on column identity_pmi.category is 'The term''s identity category.';
comment on column identity_pmi.identity_group is 'The term''s identity group.';
comment on column identity_pmi.ambiguous is 'Whether the term often means something else.';
comment on column identity_pmi.word is 'The word that it is paired with.';
comment on column identity_pmi.joint is 'The documents that hold both.';
comment on column identity_pmi.term_docs is 'The documents that hold the term.';
comment on column identity_pmi.word_docs is 'The documents that hold the word.';
comment on column identity_pmi.n_docs is 'The documents of the field.';
comment on column identity_pmi.pmi is 'Pointwise mutual information, in bits.';
comment on column identity_pmi.sources is
'The distinct premises, passages or stories behind joint.';
