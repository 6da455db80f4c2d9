create macro pmi2(joint, term_docs, word_docs, n_docs) as
pmi(joint, term_docs, word_docs, n_docs) + log2(nullif(joint, 0) / n_docs);

comment on function pmi2 is 'PMI with the joint probability squared, in bits.';
