-- Which identity terms are most over-represented under a label?
select term, label, records, expected, pmi, p_adjusted
from identity_label_crosstab
where field = 'hypothesis' and expected >= 5
order by pmi desc nulls last
limit 10;
