-- unit_table names a relation as skew_units gives.
create macro skew_sources(unit_table) as table
    select
        given.unit_id,
        given.cell,
        of_document.relation_id,
        coalesce(of_record.source_id, of_document.source_id) as source_id
    from query_table(unit_table) as given
    inner join document_sources as of_document on given.doc_id = of_document.doc_id
    left join record_sources as of_record
        on
            given.record_id = of_record.record_id
            and of_document.relation_id = of_record.relation_id;

comment on macro table skew_sources is -- noqa: PRS
'One row for each unit and relation, with the source that the unit counts under.';
