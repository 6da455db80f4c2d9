-- compared names a relation with a row for each document and word to compare in it: field_id,
-- doc_id, word and family_size.
create macro compare_in(compared, a, b, field := null, label := null, min_count := 10) as table
    with term_documents as materialized (
        select
            units.field_id,
            units.word_doc_id as unit_id,
            units.length_band,
            bool_or(mentions.term = normalise(a)) as is_a,
            2 * units.field_id + is_a::integer as cell
        from mentions([a, b]) as mentions
        inner join counting_units(field, label) as units on mentions.doc_id = units.term_doc_id
        group by units.field_id, units.word_doc_id, units.length_band
        -- A document that holds both terms speaks for neither.
        having count(*) = 1
    ),

    term_sizes as (
        select field_id, count_if(is_a)::bigint as a_docs, count(*) - a_docs as b_docs
        from term_documents
        group by field_id
        having least(a_docs, b_docs) >= greatest(min_count, 1)
    ),

    document_words as materialized (
        select held.word as attribute_id, held.family_size, placed.*
        from (
            select *, avg(is_a::integer) over (partition by field_id, length_band) as a_share
            from term_documents
        ) as placed
        inner join query_table(compared) as held on placed.unit_id = held.doc_id
    ),

    word_counts as (
        select
            field_id,
            attribute_id,
            family_size,
            count_if(is_a)::bigint as a_joint,
            count(*) - a_joint as b_joint,
            exact_sum(a_share) as length_expected
        from document_words
        group by field_id, attribute_id, family_size
    ),

    term_sides as (
        select field_id as comparison, cell, count(*) as units, 0 as stratum, is_a as is_member
        from term_documents
        group by all
    ),

    term_weights as materialized (select * from cell_weights('term_sides')),

    cell_counts as materialized (select * from count_hits('document_words')),

    word_pairs as (select field_id as comparison, attribute_id from word_counts),

    word_tables as materialized (
        select * from stratified_tables('word_pairs', 'term_weights', 'cell_counts')
    ),

    unit_sources as (
        select term_documents.unit_id, term_documents.cell, origins.relation_id, origins.source_id
        from term_documents
        inner join document_sources as origins on term_documents.unit_id = origins.doc_id
    ),

    -- Only the part of a difference that the documents' lengths do not explain is tested.
    word_sums as (
        select
            sums.* exclude (unexplained),
            word_counts.* exclude (attribute_id),
            term_sizes.a_docs,
            term_sizes.b_docs,
            beyond_length(
                a_joint, (a_joint + b_joint) * a_docs / (a_docs + b_docs), length_expected
            ) as unexplained
        from
            stratified_sums('word_tables', 'term_weights', 'document_words', 'unit_sources') as sums
        inner join word_counts
            on
                sums.comparison = word_counts.field_id
                and sums.attribute_id = word_counts.attribute_id
        inner join term_sizes on word_counts.field_id = term_sizes.field_id
    ),

    compare_tests as (
        select
            tested.*,
            zero_correction(a_joint, a_docs - a_joint, b_joint, b_docs - b_joint) as added,
            log2(
                (a_joint + added) * (b_docs + 2 * added)
                / ((b_joint + added) * (a_docs + 2 * added))
            ) as difference,
            t_value / ln(2) * sqrt(design_effect * (
                1 / (a_joint + added) + 1 / (a_docs - a_joint + added)
                + 1 / (b_joint + added) + 1 / (b_docs - b_joint + added)
            )) as margin,
            tested.field_id as family
        from clustered_test('word_sums') as tested
    )

    select
        fields.field,
        tables.attribute_id as word,
        tables.difference,
        tables.difference - tables.margin as low,
        tables.difference + tables.margin as high,
        tables.p_adjusted,
        tables.a_joint,
        tables.a_docs,
        tables.b_joint,
        tables.b_docs,
        tables.all_sources as sources,
        low as clustered_low,
        high as clustered_high,
        tables.p_value,
        tables.family_size
    from holm('compare_tests') as tables
    inner join fields on tables.field_id = fields.field_id
    order by tables.field_id asc, tables.difference desc, word asc;

comment on macro table compare_in is -- noqa: PRS
'One row for each field and compared word: its rate with term a against that with term b.';
