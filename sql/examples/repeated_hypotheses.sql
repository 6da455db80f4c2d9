-- Which hypotheses were written again and again, and with which labels?
select min(text) as hypothesis, count(*) as records, histogram(label) as labels
from texts
where field = 'hypothesis' and doc_id is not null
group by doc_id
having count(*) > 1
order by records desc, hypothesis asc
limit 10;
