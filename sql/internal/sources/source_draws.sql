-- Each halving keeps a random half of the sources that are left. The draw comes from a source's
-- texts, so that neither the order of the rows nor the question asked can change it.
create view source_draws as
select
    origins.relation_id,
    origins.source_id,
    floor(log2(greatest(sum(documents.n_tokens) / 48, 1)))::integer as spared,
    spared + floor(16 - log2(sum(hash(lower(record_texts.text))) % 65536 + 1))::integer as depth
from document_sources as origins
inner join documents on origins.doc_id = documents.doc_id
inner join record_texts
    on documents.record_id = record_texts.record_id and documents.doc_id = record_texts.doc_id
group by origins.relation_id, origins.source_id;

comment on view source_draws is
'One row for each source, with its place in every sample of the sources.';
comment on column source_draws.relation_id is 'The relation under which it is a source.';
comment on column source_draws.source_id is 'The source, as in document_sources.';
comment on column source_draws.spared is 'The first halvings, which pass over a large source.';
comment on column source_draws.depth is 'All the halvings that it survives.';
