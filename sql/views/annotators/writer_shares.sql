create view writer_shares as
select
    record_writers.writer,
    count(*) as records,
    records / sum(records) over () as record_share,
    sum(records) over (order by records desc, record_writers.writer asc)
    / sum(records) over () as cumulative_share
from record_writers
group by record_writers.writer;

comment on view writer_shares is 'One row for each writer, with how much of the corpus is theirs.';
comment on column writer_shares.writer is 'The writer.';
comment on column writer_shares.records is 'The records that they wrote.';
comment on column writer_shares.record_share is 'Their share of the records that have a writer.';
comment on column writer_shares.cumulative_share is 'That share with all more prolific writers''.';
