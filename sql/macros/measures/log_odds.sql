create macro log_odds(joint, term_docs, word_docs, n_docs) as
list_transform(
    [
        zero_correction(
            joint, term_docs - joint, word_docs - joint, n_docs - term_docs - word_docs + joint
        )
    ],
    lambda added: ln(
        (joint + added) * (n_docs - term_docs - word_docs + joint + added)
        / ((term_docs - joint + added) * (word_docs - joint + added))
    )
)[1];

comment on function log_odds is
'The natural log of the odds ratio, with 0.5 added to each cell where one is zero.';
