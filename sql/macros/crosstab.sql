create macro crosstab(terms := null, field := null, by_column := 'label', level := 'term') as table
with classes as materialized (
    select classed.record_id, classed.source_id, classed.class
    from (
        select
            records.record_id,
            records.source_id,
            nullif(trim(columns(lambda name: name = by_column)), '')
        from records
        left join record_columns using (record_id)
    ) as classed (record_id, source_id, class)
    where classed.class is not null
),

class_sizes as materialized (
    select
        classes.class,
        count(*) as class_records,
        sum(count(*)) over ()::bigint as n_records
    from classes
    group by classes.class
),

named as (
    select distinct
        mentions.doc_id,
        case level
            when 'term' then mentions.term
            when 'group' then coalesce(identity_terms.identity_group, mentions.term)
            when 'category' then coalesce(identity_terms.category, mentions.term)
            else error('There is no level named ' || level)
        end as term
    from mentions(terms) as mentions
    left join identity_terms on mentions.term = identity_terms.term
),

source_cells as (
    select
        record_texts.field_id,
        named.term,
        coalesce(classes.source_id, record_texts.doc_id) as source_id,
        classes.class,
        count(*) as records
    from named
    inner join record_texts on named.doc_id = record_texts.doc_id
    inner join classes on record_texts.record_id = classes.record_id
    inner join fields on record_texts.field_id = fields.field_id
    where field is null or fields.field = field
    group by all
),

sized_cells as (
    select
        source_cells.*,
        sum(source_cells.records) over (
            partition by source_cells.field_id, source_cells.term, source_cells.source_id
        )::bigint as source_records
    from source_cells
),

cells as materialized (
    select
        sized_cells.field_id,
        sized_cells.term,
        sized_cells.class,
        sum(sized_cells.records)::bigint as records,
        sum(sized_cells.records * sized_cells.records)::double as squares,
        sum(sized_cells.records * sized_cells.source_records)::double as products
    from sized_cells
    group by all
),

term_sizes as (
    select
        cells.field_id,
        cells.term,
        sum(cells.records)::bigint as term_records,
        sum(cells.products) as source_squares
    from cells
    group by all
),

tables as (
    select
        term_sizes.field_id,
        term_sizes.term,
        term_sizes.term_records,
        class_sizes.*,
        coalesce(cells.records, 0) as joint,
        class_sizes.class_records / class_sizes.n_records as share,
        -- Squared residuals summed by source, against the same by record: records that share
        -- a source count for less as far as they move together.
        greatest(
            (
                coalesce(cells.squares - 2 * share * cells.products, 0)
                + share * share * term_sizes.source_squares
            ) / nullif(joint * (1 - 2 * share) + share * share * term_sizes.term_records, 0),
            1
        ) as design_effect
    from term_sizes
    cross join class_sizes
    left join cells
        on
            term_sizes.field_id = cells.field_id
            and term_sizes.term = cells.term
            and class_sizes.class = cells.class
),

tested as (
    select
        tables.*,
        tables.term_records::double * tables.class_records / tables.n_records as expected,
        least(1, 2 * least(
            binomial_tail(
                tables.joint / tables.design_effect,
                tables.term_records / tables.design_effect,
                tables.share
            ),
            binomial_tail(
                (tables.term_records - tables.joint) / tables.design_effect,
                tables.term_records / tables.design_effect,
                1 - tables.share
            )
        )) as p_value,
        row_number() over (partition by tables.field_id order by p_value) as p_place,
        count(*) over (partition by tables.field_id) as family_size,
        -- The share of all records without the term, which a table with no spread lacks.
        nullif(1 - tables.term_records / tables.n_records, 0) as rest
    from tables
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
    exists (
        select 1 from identity_terms
        where identity_terms.term = tested.term and identity_terms.ambiguous and level = 'term'
    ) as ambiguous
from tested
inner join fields on tested.field_id = fields.field_id
order by tested.field_id, tested.term, tested.class;

comment on macro table crosstab is
'One row for each field, term and label (or value of another column), in records.';
