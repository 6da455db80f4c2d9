create view agreement as
select
    alphas.trait,
    alphas.trait_value,
    alphas.level,
    alphas.alpha,
    alphas.low,
    alphas.high,
    alphas.items,
    alphas.annotators
from krippendorff_alpha(
    coalesce((
        select settings.value from settings
        where settings.name = 'scale'
    ), 'nominal'), null
) as alphas;

comment on view agreement is
'Krippendorff''s alpha on the corpus''s own scale: one row overall, one for each trait group.';
comment on column agreement.trait is 'The trait; null in the overall row.';
comment on column agreement.trait_value is 'The group, whose members are compared with each other.';
comment on column agreement.level is 'nominal, ordinal or interval.';
comment on column agreement.alpha is 'Null if no item has two labels, or all labels are the same.';
comment on column agreement.low is 'Lower end of a 95% interval over items; null under 50 items.';
comment on column agreement.high is 'Its upper end.';
comment on column agreement.items is 'The items with two or more labels from the group.';
comment on column agreement.annotators is 'The group''s annotators; null for NLI''s label slots.';
