create macro t_score(joint, term_docs, word_docs, n_docs) as
(joint - term_docs::double * word_docs / nullif(n_docs, 0)) / sqrt(nullif(joint, 0));

comment on function t_score is 'Observed less expected, over the root of observed.';
