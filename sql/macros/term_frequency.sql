create macro term_frequency(
    terms := null,
    field := null,
    label := null,
    cross_field := false
) as table
    with counted as (
        select mentions.term, mentions.field_id, count(*) as docs
        from mentions(terms) as mentions
        inner join counting_units(field, label, cross_field) as units
            on mentions.doc_id = units.term_doc_id
        group by all
    ),

    asked as (
        select distinct term_parts.term from term_parts(terms) as term_parts
    )

    select fields.field, asked.term, coalesce(counted.docs, 0) as docs
    from asked
    cross join fields
    left join counted on asked.term = counted.term and fields.field_id = counted.field_id
    where
        case
            when cross_field then fields.field_id = 0 else field is null or fields.field = field
        end
    order by fields.field_id asc, docs desc, asked.term asc;

comment on macro table term_frequency is -- noqa: PRS
'One row for each field and term, with the documents that hold it; 0 where it is absent.';
