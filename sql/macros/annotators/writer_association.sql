-- With a word, the unit is the document, credited to the writer of its first record, as in pmi.
-- With a label, it is the labelled record, as in the crosstab.
create macro writer_association(term, word := null, class_label := null) as table
    with holders as materialized (
        select
            mentions.term as held,
            mentions.doc_id
        from mentions(list_filter([term, word], lambda x: x is not null)) as mentions
    ),

    units as (
        select
            record_texts.field_id,
            record_writers.writer,
            record_texts.doc_id in (
                select holders.doc_id from holders
                where holders.held = normalise(term)
            ) as has_term,
            coalesce(records.label = class_label, record_texts.doc_id in (
                select holders.doc_id from holders
                where holders.held = normalise(word)
            )) as has_other
        from record_texts
        inner join records on record_texts.record_id = records.record_id
        left join documents on record_texts.doc_id = documents.doc_id
        left join record_writers on record_texts.record_id = record_writers.record_id
        where
            case
                when class_label is null then documents.record_id = record_texts.record_id
                else records.label is not null
            end
    ),

    by_writer as (
        select
            units.field_id,
            units.writer,
            count(*) as n_units,
            count(*) filter (where units.has_term) as term_units,
            count(*) filter (where units.has_other) as other_units,
            count(*) filter (where units.has_term and units.has_other) as joint
        from units
        group by units.field_id, units.writer
    )

    select
        fields.field,
        by_writer.writer,
        by_writer.joint,
        by_writer.joint / sum(by_writer.joint) over whole as joint_share,
        by_writer.term_units / sum(by_writer.term_units) over whole as term_share,
        pmi(
            sum(by_writer.joint) over whole,
            sum(by_writer.term_units) over whole,
            sum(by_writer.other_units) over whole,
            sum(by_writer.n_units) over whole
        ) as pmi,
        pmi(
            sum(by_writer.joint) over whole - by_writer.joint,
            sum(by_writer.term_units) over whole - by_writer.term_units,
            sum(by_writer.other_units) over whole - by_writer.other_units,
            sum(by_writer.n_units) over whole - by_writer.n_units
        ) as pmi_without
    from by_writer
    inner join fields on by_writer.field_id = fields.field_id
    window whole as (partition by by_writer.field_id)
    qualify by_writer.joint > 0
    order by by_writer.field_id asc, by_writer.joint desc, by_writer.writer asc;

comment on macro table writer_association is -- noqa: PRS
'One row for each field and writer behind a term with a word or label, and PMI without them.';
