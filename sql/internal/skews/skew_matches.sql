-- claim_table names rows of quoted_claims, and `counted` the relations of skew_units, cell_weights
-- and skew_hits.
create macro skew_matches(claim_table, counted) as table
    -- Distinct, or the planner would first pair every hit with its unit.
    with shown_hits as (
        select distinct claimed.claim_id, held.unit_id
        from query_table(counted['hits']) as held
        inner join query_table(claim_table) as claimed on held.attribute_id = claimed.attribute_id
        inner join query_table(counted['weights']) as placed
            on hash(claimed.comparison, held.cell) = placed.place and placed.is_member
    )

    select
        shown_hits.claim_id,
        given.unit_id,
        given.sentence_id,
        given.doc_id,
        given.first_doc_id,
        given.length_band,
        given.cast_id
    from shown_hits
    inner join query_table(counted['units']) as given on shown_hits.unit_id = given.unit_id
    union all by name
    -- Of preference data, a response counts only where the other of its pair lacks the group.
    select
        claimed.claim_id,
        any_value(documents.doc_id) as doc_id,
        any_value(documents.length_band) as length_band
    from query_table(claim_table) as claimed
    inner join cast_groups on claimed.identity_group = cast_groups.identity_group
    inner join document_casts on cast_groups.cast_id = document_casts.cast_id
    inner join documents on document_casts.doc_id = documents.doc_id and documents.field_id = 1
    inner join record_texts on documents.doc_id = record_texts.doc_id
    inner join records on record_texts.record_id = records.record_id
    where claimed.against = 'its pair'
    group by claimed.claim_id, records.record_id // 2
    having count(*) = 1 and bool_or(records.label = claimed.attribute);

comment on macro table skew_matches is -- noqa: PRS
'One row for each claim and unit of its group that has its attribute.';
