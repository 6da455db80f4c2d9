-- Which words do crowdworkers add when the premise mentions a woman?
select word, joint, sources, pmi, p_adjusted
from rank_words(['group:women'], cross_field := true, novel := true, significant := true);
