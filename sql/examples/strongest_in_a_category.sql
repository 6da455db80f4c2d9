-- Which associations with age terms rest on five premises or more?
select field, term, word, joint, sources, pmi
from identity_pmi
where category = 'age' and not ambiguous and sources >= 5
order by pmi desc, word asc
limit 20;
