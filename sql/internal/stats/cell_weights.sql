-- A cell is a set of units that every comparison treats alike. side_table names a relation of
-- comparison, cell, units, stratum and is_member, for each cell on either side of a comparison.
--
-- Mantel and Haenszel weigh a unit of the group by the others' share of its stratum, and any other
-- unit by the group's share.
create macro cell_weights(side_table) as table
    with shares as (
        select comparison, stratum, sum(units * is_member::integer) / sum(units) as share
        from query_table(side_table)
        group by all
        having share > 0 and share < 1
    )

    select
        placed.comparison,
        placed.cell,
        -- A join on this one key cannot be planned as two, of which the first would be huge.
        hash(placed.comparison, placed.cell) as place,
        placed.is_member,
        placed.units::integer as units,
        shares.share,
        case when placed.is_member then 1 - shares.share else shares.share end as weight
    from query_table(side_table) as placed
    inner join shares using (comparison, stratum);

comment on macro table cell_weights is -- noqa: PRS
'One row for each comparison and cell whose stratum holds both sides, with the weight of its units.';
