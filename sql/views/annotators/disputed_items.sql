create view disputed_items as
with tallies as (
    select
        item_labels.record_id,
        item_labels.label,
        label_scale.number,
        count(*) as votes
    from item_labels
    left join label_scale on item_labels.label = label_scale.label
    group by item_labels.record_id, item_labels.label, label_scale.number
),

items as (
    select
        tallies.record_id,
        sum(tallies.votes)::bigint as votes,
        1 - sum(tallies.votes ** 2) / sum(tallies.votes) ** 2 as impurity,
        sum(tallies.votes * tallies.number ** 2) / sum(tallies.votes)
        - (sum(tallies.votes * tallies.number) / sum(tallies.votes)) ** 2 as variance,
        string_agg(
            tallies.label || ' ×' || tallies.votes, ', ' order by tallies.number, tallies.label
        ) as tally
    from tallies
    group by tallies.record_id
    having count(*) > 1
)

select
    items.record_id,
    records.id,
    records.label,
    items.votes,
    items.tally,
    coalesce(
        4 * items.variance
        / (select (max(label_scale.number) - min(label_scale.number)) ** 2 from label_scale),
        items.impurity
    ) as dispute
from items
inner join records on items.record_id = records.record_id;

comment on view disputed_items is 'One row for each record that got two different labels.';
comment on column disputed_items.record_id is 'The record.';
comment on column disputed_items.id is 'The source''s own id.';
comment on column disputed_items.label is 'The majority label; null for a tie.';
comment on column disputed_items.votes is 'The labels that it got.';
comment on column disputed_items.tally is 'Each label with its votes.';
comment on column disputed_items.dispute is
'On an ordered scale, the variance over the largest possible; else the chance two draws differ.';
