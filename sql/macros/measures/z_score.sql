create macro z_score(joint, term_docs, word_docs, n_docs) as
(n_docs::double * joint - term_docs::double * word_docs)
/ sqrt(nullif(n_docs::double * term_docs * word_docs, 0));

comment on function z_score is 'Observed less expected, over the root of expected.';
