create macro local_mi(joint, term_docs, word_docs, n_docs) as
coalesce(joint * pmi(joint, term_docs, word_docs, n_docs), 0);

comment on function local_mi is 'PMI times the joint count; 0 where the pair never occurs.';
