-- unit_table names a relation as skew_units gives.
create macro skew_sources(unit_table) as table
    -- Only a large corpus needs the sample of stratified_sums. A lot comes from the text, so that
    -- the order of the rows cannot change it.
    with lots as (
        select documents.doc_id, (hash(lower(record_texts.text)) % 65536)::integer as lot
        from documents
        inner join record_texts
            on
                documents.record_id = record_texts.record_id
                and documents.doc_id = record_texts.doc_id
        where (select count(*) > 100000 from person_units)
    ),

    of_documents as materialized (
        select document_sources.*, lots.lot from document_sources
        left join lots on document_sources.doc_id = lots.doc_id
    )

    select
        given.unit_id,
        given.cell,
        of_documents.relation_id,
        coalesce(of_record.source_id, of_documents.source_id) as source_id,
        of_documents.lot
    from query_table(unit_table) as given
    inner join of_documents on given.doc_id = of_documents.doc_id
    left join record_sources as of_record
        on
            given.record_id = of_record.record_id
            and of_documents.relation_id = of_record.relation_id;

comment on macro table skew_sources is -- noqa: PRS
'One row for each unit and relation, with the source that the unit counts under.';
