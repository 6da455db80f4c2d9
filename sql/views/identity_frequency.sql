create view identity_frequency as
select
    counted.field,
    counted.term,
    identity_terms.category,
    identity_terms.identity_group,
    identity_terms.ambiguous,
    counted.docs
from term_frequency() as counted
inner join identity_terms on counted.term = identity_terms.term;

comment on view identity_frequency is 'One row for each field and identity term, absent ones too.';
comment on column identity_frequency.field is 'The text field.';
comment on column identity_frequency.term is 'The identity term.';
comment on column identity_frequency.category is 'The term''s identity category.';
comment on column identity_frequency.identity_group is 'The term''s identity group.';
comment on column identity_frequency.ambiguous is 'Whether the term often means something else.';
comment on column identity_frequency.docs is 'The documents that hold it.';
