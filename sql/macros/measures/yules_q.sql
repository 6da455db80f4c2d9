create macro yules_q(joint, term_docs, word_docs, n_docs) as
(n_docs::double * joint - term_docs::double * word_docs) / nullif(
    joint::double * (n_docs - term_docs - word_docs + joint)
    + (term_docs - joint)::double * (word_docs - joint),
    0
);

comment on function yules_q is 'The odds ratio scaled to lie between -1 and 1.';
