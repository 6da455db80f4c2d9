-- Multiplying as doubles and dividing once makes equal ratios tie exactly.
create macro pmi(joint, term_docs, word_docs, n_docs) as
log2(nullif(n_docs::double * joint, 0) / (term_docs::double * word_docs));

comment on function pmi is
'Pointwise mutual information in bits; null where the pair never occurs.';
