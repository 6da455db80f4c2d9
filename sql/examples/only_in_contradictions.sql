-- Which words go with `women` only in contradictions?
with by_label as (
    select label, word, joint, pmi
    from label_pmi
    where field = 'hypothesis' and term = 'women'
)

select word, joint, pmi
from by_label
qualify count(*) over (partition by word) = 1 and label = 'contradiction'
order by joint desc, pmi desc, word asc
limit 20;
