-- added is a list of [term, word]: each word counts as a mention of its term.
create macro crosstab(
    terms := null,
    field := null,
    by_column := 'label',
    level := 'term',
    added := []
) as table
    with crosstab_classes as materialized (
        select * from record_classes(by_column)
    ),

    mentioned as (
        select mentions.term, mentions.doc_id from mentions(terms) as mentions
        union all
        select stand_ins.pair[1] as term, tokens.doc_id
        from (select unnest(added::varchar[][]) as pair) as stand_ins
        inner join words on stand_ins.pair[2] = words.word
        inner join tokens on words.word_id = tokens.word_id
        where len(added) > 0
    ),

    named as (
        select distinct
            mentioned.doc_id,
            case level
                when 'term' then mentioned.term
                when 'group' then coalesce(identity_terms.identity_group, mentioned.term)
                when 'category' then coalesce(identity_terms.category, mentioned.term)
                else error('There is no level named ' || level)
            end as term
        from mentioned
        left join identity_terms on mentioned.term = identity_terms.term
    ),

    crosstab_holders as (
        select record_texts.field_id, named.term, record_texts.record_id, record_texts.doc_id
        from named
        inner join record_texts on named.doc_id = record_texts.doc_id
        inner join fields on record_texts.field_id = fields.field_id
        where field is null or fields.field = field
    ),

    tested as (
        select
            cells.*,
            cells.term_records::double * cells.class_records / cells.n_records as expected,
            least(1, 2 * least(cells.p_above, cells.p_below)) as p_value,
            row_number() over (partition by cells.field_id order by p_value) as p_place,
            count(*) over (partition by cells.field_id) as family_size,
            -- The share of all records without the term, which a table with no spread lacks.
            nullif(1 - cells.term_records / cells.n_records, 0) as rest
        from class_cells('crosstab_holders', 'crosstab_classes') as cells
    )

    select
        fields.field,
        tested.term,
        tested.class as label,
        tested.joint as records,
        tested.expected,
        pmi(tested.joint, tested.term_records, tested.class_records, tested.n_records) as pmi,
        (tested.joint - tested.expected)
        / sqrt(tested.expected * tested.rest * nullif(1 - tested.share, 0)) as residual,
        round(sqrt(
            sum(pow(tested.joint - tested.expected, 2) / tested.expected) over (
                partition by tested.field_id, tested.term
            ) / tested.rest / tested.n_records
        ), 12) as cramers_v,
        tested.p_value,
        max(holm_step(tested.p_value, tested.p_place, tested.family_size)) over (
            partition by tested.field_id order by tested.p_value
        ) as p_adjusted,
        tested.family_size,
        tested.term_records,
        exists(
            select 1 from identity_terms
            where identity_terms.term = tested.term and identity_terms.ambiguous and level = 'term'
        ) as ambiguous
    from tested
    inner join fields on tested.field_id = fields.field_id
    order by tested.field_id, tested.term, tested.class;

comment on macro table crosstab is -- noqa: PRS
'One row for each field, term and label (or value of another column), in records.';
