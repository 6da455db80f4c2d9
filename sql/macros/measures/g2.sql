create macro g2(joint, term_docs, word_docs, n_docs) as
sign(n_docs::double * joint - term_docs::double * word_docs) * 2 * ln(2) * greatest(
    local_mi(joint, term_docs, word_docs, n_docs)
    + local_mi(term_docs - joint, term_docs, n_docs - word_docs, n_docs)
    + local_mi(word_docs - joint, n_docs - term_docs, word_docs, n_docs)
    + local_mi(
        n_docs - term_docs - word_docs + joint, n_docs - term_docs, n_docs - word_docs, n_docs
    ),
    0
);

comment on function g2 is
'The log-likelihood ratio G², negative where the pair is rarer than chance.';
