create macro associations(
    terms := null,
    field := null,
    label := null,
    cross_field := false,
    novel := false,
    ngram := 1,
    phrases := null,
    min_count := 10,
    test := 'sources'
) as table
    with units as materialized (
        select * from counting_units(field, label, cross_field)
    ),

    candidates as not materialized (
        select chosen.doc_id, chosen.word_id, chosen.word
        from
            query_table(
                case
                    when phrases is not null then 'phrase_postings'
                    when ngram > 1 then 'ngram_postings'
                    else 'postings'
                end
            ) as chosen
        where
            not chosen.is_stop
            and chosen.n_words <= ngram
            and chosen.kind = coalesce(phrases, 'word')
    ),

    already_said as not materialized (
        select candidates.doc_id, candidates.word_id from candidates
        where novel
    ),

    bands as materialized (
        select
            units.field_id,
            units.length_band,
            count(*) as docs,
            row_number()
                over (partition by units.field_id order by units.length_band)
                as band_number,
            sum(count(*)) over (partition by units.field_id)::bigint as n_docs
        from units
        group by units.field_id, units.length_band
    ),

    term_units as materialized (
        select mentions.term, units.*
        from mentions(terms) as mentions
        inner join units on mentions.doc_id = units.term_doc_id
    ),

    term_bands as materialized (
        select term_units.field_id, term_units.term, term_units.length_band, count(*) as docs
        from term_units
        group by all
    ),

    frequent_terms as materialized (
        select
            term_bands.field_id,
            term_bands.term,
            sum(term_bands.docs)::bigint as term_docs,
            row_number() over (order by term_bands.field_id, term_bands.term)::integer as term_id
        from term_bands
        group by term_bands.field_id, term_bands.term
        having sum(term_bands.docs) >= min_count
    ),

    -- The share of each band's documents that hold the term, as a list by band_number. A term may
    -- add to a sentence rather than replace a word, so it is also placed one token shorter.
    term_rates as (
        select
            frequent_terms.term_id,
            list(coalesce(term_bands.docs, 0) / bands.docs order by bands.band_number) as rates,
            list(coalesce(longer.docs, 0) / bands.docs order by bands.band_number) as shorter_rates,
            min(bands.n_docs) as n_docs
        from frequent_terms
        inner join bands on frequent_terms.field_id = bands.field_id
        left join term_bands
            on
                frequent_terms.field_id = term_bands.field_id
                and frequent_terms.term = term_bands.term
                and bands.length_band = term_bands.length_band
        left join term_bands as longer
            on
                frequent_terms.field_id = longer.field_id
                and frequent_terms.term = longer.term
                and bands.length_band + (bands.length_band < 20 and not cross_field)::integer
                = longer.length_band
        group by frequent_terms.term_id
    ),

    counted_word_bands as not materialized (
        select
            units.field_id,
            candidates.word_id,
            units.length_band,
            any_value(candidates.word) as word,
            count(*) as docs
        from units
        inner join candidates on units.word_doc_id = candidates.doc_id
        anti join already_said
            on units.term_doc_id = already_said.doc_id and candidates.word_id = already_said.word_id
        group by units.field_id, candidates.word_id, units.length_band
    ),

    stored_word_bands as not materialized (
        select word_band_counts.*, vocabulary.word
        from word_band_counts
        inner join vocabulary on word_band_counts.word_id = vocabulary.word_id
        where not vocabulary.is_stop
    ),

    frequent_words as materialized (
        select
            word_bands.field_id,
            word_bands.word_id,
            any_value(word_bands.word) as word,
            sum(word_bands.docs)::bigint as word_docs,
            list(word_bands.docs::double) as band_docs,
            list(bands.band_number) as band_numbers
        from
            query_table(
                case
                    when label is null and phrases is null and ngram = 1 and not cross_field
                        then 'stored_word_bands'
                    else 'counted_word_bands'
                end
            ) as word_bands
        inner join bands
            on word_bands.field_id = bands.field_id and word_bands.length_band = bands.length_band
        group by word_bands.field_id, word_bands.word_id
        having sum(word_bands.docs) >= min_count
    ),

    -- A term is never paired with what shares one of its words.
    own_words as materialized (
        select distinct frequent_terms.term_id, word_parts.word_id
        from (
            select
                frequent_words.field_id,
                frequent_words.word_id,
                unnest(string_split(frequent_words.word, ' ')) as part
            from frequent_words
        ) as word_parts
        inner join term_parts(terms) as term_parts on word_parts.part = term_parts.word
        inner join frequent_terms
            on
                term_parts.term = frequent_terms.term
                and word_parts.field_id = frequent_terms.field_id
    ),

    families as materialized (
        select
            frequent_terms.*,
            fields.field,
            term_rates.rates,
            term_rates.shorter_rates,
            term_rates.n_docs,
            field_words.size - coalesce(own.size, 0) as family_size,
            sum(field_words.size - coalesce(own.size, 0)) over ()::bigint as all_families_size
        from frequent_terms
        inner join fields on frequent_terms.field_id = fields.field_id
        inner join term_rates on frequent_terms.term_id = term_rates.term_id
        inner join (
            select frequent_words.field_id, count(*) as size from frequent_words
            group by frequent_words.field_id
        ) as field_words
            on frequent_terms.field_id = field_words.field_id
        left join (
            select own_words.term_id, count(*) as size from own_words
            group by own_words.term_id
        ) as own
            on frequent_terms.term_id = own.term_id
    ),

    joint_sources as (
        select frequent_terms.term_id, candidates.word_id, term_units.source_id, count(*) as joint
        from term_units
        inner join frequent_terms
            on
                term_units.field_id = frequent_terms.field_id
                and term_units.term = frequent_terms.term
        inner join candidates on term_units.word_doc_id = candidates.doc_id
        anti join already_said
            on
                term_units.term_doc_id = already_said.doc_id
                and candidates.word_id = already_said.word_id
        group by all
        -- Pairs that never occur matter to a two-sided test.
        union all
        select frequent_terms.term_id, frequent_words.word_id, null as source_id, 0 as joint
        from frequent_terms
        inner join frequent_words on frequent_terms.field_id = frequent_words.field_id
        where test != 'sources'
    ),

    pairs as (
        select
            joint_sources.term_id,
            joint_sources.word_id,
            sum(joint_sources.joint)::bigint as joint,
            count(joint_sources.source_id) as sources,
            sum(joint_sources.joint::double * joint_sources.joint) as squares
        from joint_sources
        group by all
    ),

    tables as (
        select
            families.field_id,
            families.field,
            families.term,
            frequent_words.word,
            pairs.joint,
            families.term_docs,
            frequent_words.word_docs,
            families.n_docs,
            pairs.sources,
            pairs.squares,
            -- Rounded, because the order of the sum varies between runs.
            round(list_dot_product(
                frequent_words.band_docs, list_select(families.rates, frequent_words.band_numbers)
            ), 8) as length_expected,
            greatest(
                length_expected,
                round(list_dot_product(
                    frequent_words.band_docs,
                    list_select(families.shorter_rates, frequent_words.band_numbers)
                ), 8),
                families.term_docs::double * frequent_words.word_docs / families.n_docs
            ) as expected,
            families.family_size,
            families.all_families_size
        from pairs
        anti join
            own_words
            on pairs.term_id = own_words.term_id and pairs.word_id = own_words.word_id
        inner join families on pairs.term_id = families.term_id
        inner join frequent_words
            on
                families.field_id = frequent_words.field_id
                and pairs.word_id = frequent_words.word_id
    )

    select
        tables.*,
        case test
            when 'sources'
                then sources_p(
                    tables.joint,
                    tables.sources,
                    tables.squares,
                    tables.expected,
                    least(tables.term_docs, tables.word_docs)
                )
            when 'g'
                then normal_p(sqrt(abs(
                    g2(tables.joint, tables.term_docs, tables.word_docs, tables.n_docs)
                )))
            when 'none' then null
            else error('There is no test named ' || test)
        end as p_value
    from tables;

comment on macro table associations is -- noqa: PRS
'One row for each field, term and word: the 2×2 counts and the unadjusted p-value.';
