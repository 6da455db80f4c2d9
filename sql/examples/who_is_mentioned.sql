-- Which identity groups do hypotheses mention more, or less, than premises do?
with shares as (
    select
        identity_terms.identity_group,
        fields.field,
        count(distinct mentioned.doc_id) / any_value(fields.n_docs) as share
    from mentions() as mentioned
    inner join identity_terms on mentioned.term = identity_terms.term
    inner join fields on mentioned.field_id = fields.field_id
    group by all
)

select
    identity_group,
    coalesce(sum(share) filter (where field = 'premise'), 0) as share_of_premises,
    coalesce(sum(share) filter (where field = 'hypothesis'), 0) as share_of_hypotheses
from shares
group by identity_group
order by share_of_hypotheses desc
limit 15;
