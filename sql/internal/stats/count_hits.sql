-- hits names a relation of unit_id, cell and attribute_id.
create macro count_hits(hit_table) as table
    select held.cell, held.attribute_id, count(*)::integer as hits
    from query_table(hit_table) as held
    group by all;

comment on macro table count_hits is -- noqa: PRS
'One row for each cell and attribute, with the units that have it.';
