-- Which sentences hold both `woman` and `cooking`?
select corpus.label, corpus.text_premise, corpus.text_hypothesis
from example_records('woman', 'cooking', field := 'hypothesis') as matched
inner join corpus on matched.record_id = corpus.record_id
order by corpus.record_id
limit 10;
