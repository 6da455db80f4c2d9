create macro log_dice(joint, term_docs, word_docs, n_docs) as
14 + log2(nullif(dice(joint, term_docs, word_docs, n_docs), 0));

comment on function log_dice is '14 plus the binary logarithm of Dice.';
