create macro pmi3(joint, term_docs, word_docs, n_docs) as
pmi(joint, term_docs, word_docs, n_docs) + 2 * log2(nullif(joint, 0) / n_docs);

comment on function pmi3 is 'PMI with the joint probability cubed, in bits.';
