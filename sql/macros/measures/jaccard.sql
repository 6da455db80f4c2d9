create macro jaccard(joint, term_docs, word_docs, n_docs) as
joint / nullif(term_docs::double + word_docs - joint, 0);

comment on function jaccard is 'The documents with both, as a share of those with either.';
