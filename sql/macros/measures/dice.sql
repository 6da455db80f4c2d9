create macro dice(joint, term_docs, word_docs, n_docs) as
2 * joint::double / nullif(term_docs::double + word_docs, 0);

comment on function dice is 'The harmonic mean of the pair''s share of each side.';
