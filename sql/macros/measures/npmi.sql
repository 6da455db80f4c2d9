create macro npmi(joint, term_docs, word_docs, n_docs) as
pmi(joint, term_docs, word_docs, n_docs) / nullif(-log2(nullif(joint, 0) / n_docs), 0);

comment on function npmi is 'PMI scaled to lie between -1 and 1.';
