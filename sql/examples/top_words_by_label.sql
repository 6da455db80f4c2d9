-- What are the top five words for `woman` under each label?
select label, word, joint, pmi
from label_pmi
where field = 'hypothesis' and term = 'woman' and joint >= 3
qualify row_number() over (partition by label order by pmi desc, joint desc, word asc) <= 5
order by label asc, pmi desc;
