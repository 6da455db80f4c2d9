-- What goes with the phrase `young woman`, with thresholds of my own?
select field, word, joint, sources, pmi, p_adjusted
from rank_words(['young woman'], min_count := 5, min_joint := 2, top := 10);
