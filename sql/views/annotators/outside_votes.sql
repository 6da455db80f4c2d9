-- An answer belongs to a text. The id only chooses among records that share one, so answers find
-- their items again after the sources are renumbered, and never attach to a text that changed.
create view outside_votes as
with answers as (
    select
        outside_labels.*,
        outside_labels.rowid as answer_id
    from outside_labels
),

items as materialized (
    select
        item_texts.record_id,
        item_texts.id,
        item_texts.text,
        count(*) over (partition by item_texts.text) as copies
    from item_texts
    where item_texts.text in (select outside_labels.text from outside_labels)
),

matched as (
    select
        answers.*,
        coalesce(by_id.record_id, by_text.record_id) as record_id,
        row_number() over (
            partition by answers.name, coalesce(by_id.record_id, by_text.record_id)
            order by by_id.record_id is null, answers.answer_id desc
        ) = 1 as is_chosen
    from answers
    left join items as by_id on answers.text = by_id.text and answers.id = by_id.id
    left join items as by_text on answers.text = by_text.text and by_text.copies = 1
)

select
    matched.answer_id,
    matched.name,
    matched.kind,
    matched.id,
    matched.text,
    matched.label,
    matched.note,
    matched.origin,
    case when matched.is_chosen then matched.record_id end as record_id
from matched;

comment on view outside_votes is 'One row for each of outside_labels, with its record today.';
comment on column outside_votes.answer_id is 'The answer''s rowid in outside_labels.';
comment on column outside_votes.text is 'The item''s text when it was labelled.';
comment on column outside_votes.name is 'The person or model.';
comment on column outside_votes.kind is 'person or model.';
comment on column outside_votes.record_id is 'The record; null if the corpus no longer has it.';
comment on column outside_votes.id is 'The item''s id when it was labelled.';
comment on column outside_votes.label is 'The label; null for an item that was skipped.';
comment on column outside_votes.note is 'The person''s journal note.';
comment on column outside_votes.origin is 'The terminal, a file, or what a model was trained on.';
