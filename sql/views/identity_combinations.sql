create view identity_combinations as
with matched as materialized (
    select term_matches.*, identity_terms.category, identity_terms.ambiguous
    from term_matches() as term_matches
    inner join identity_terms on term_matches.term = identity_terms.term
    where not is_pronoun(term_matches.term)
)

select
    fields.field,
    head.term || ' ' || tail.term as term,
    bool_or(head.ambiguous or tail.ambiguous) as ambiguous,
    count(distinct head.doc_id) as docs
from matched as head
inner join matched as tail
    on head.doc_id = tail.doc_id and head.token_number + head.n_parts = tail.token_number
inner join fields on head.field_id = fields.field_id
where tail.continues_phrase and head.category != tail.category
group by all;

comment on view identity_combinations is
'One row for each field and run of two identity terms of different categories.';
comment on column identity_combinations.field is 'The text field.';
comment on column identity_combinations.term is 'The combination, such as asian man.';
comment on column identity_combinations.ambiguous is
'Whether either part often means something else.';
comment on column identity_combinations.docs is 'The documents that hold it.';
