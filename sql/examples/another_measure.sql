-- How do the words for `man` rank by a measure that I apply myself?
select word, joint, pmi, log_dice(joint, term_docs, word_docs, n_docs) as score
from pmi
where field = 'hypothesis' and term = 'man'
order by score desc, word asc
limit 10;
