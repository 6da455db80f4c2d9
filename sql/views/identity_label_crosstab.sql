create view identity_label_crosstab as
select
    cells.field,
    cells.term,
    identity_terms.category,
    identity_terms.identity_group,
    cells.ambiguous,
    cells.label,
    cells.records,
    cells.expected,
    cells.pmi,
    cells.p_adjusted
from crosstab() as cells
inner join identity_terms on cells.term = identity_terms.term;

comment on view identity_label_crosstab is
'One row for each field, identity term that occurs, and label. Counts records.';
comment on column identity_label_crosstab.field is 'The text field.';
comment on column identity_label_crosstab.term is 'The identity term.';
comment on column identity_label_crosstab.category is 'The term''s identity category.';
comment on column identity_label_crosstab.identity_group is 'The term''s identity group.';
comment on column identity_label_crosstab.ambiguous is
'Whether the term often means something else.';
comment on column identity_label_crosstab.label is 'The class label.';
comment on column identity_label_crosstab.records is
'The records with the label whose text holds the term.';
comment on column identity_label_crosstab.expected is
'The same, if term and label were independent.';
comment on column identity_label_crosstab.pmi is 'Pointwise mutual information, in bits.';
comment on column identity_label_crosstab.p_adjusted is 'Holm-adjusted over the field''s cells.';
