create macro chi_square(joint, term_docs, word_docs, n_docs) as
n_docs * pow(n_docs::double * joint - term_docs::double * word_docs, 2)
/ nullif(term_docs::double * word_docs * (n_docs - term_docs) * (n_docs - word_docs), 0);

comment on function chi_square is
'Pearson''s chi-square, with no continuity correction and no sign.';
