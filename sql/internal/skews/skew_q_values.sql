-- test_table names a relation of claim_id, p_value and the columns of skew_lists.
--
-- Rows are corrected within their list, and shown only if its gate opens. Lists with one gate_id
-- open together: a group's two, and those of its rival. A gate's p-value is its best row's q over
-- the list's share of the 5%. The gates of a family are corrected among themselves, so a group
-- lowers the others' bar only once, however many true rows it has. An intersection's gate also
-- opens once both of its groups' have.
create macro skew_q_values(test_table) as table
    with by_list as (
        select claim_id, p_value, list_id as family, list_size as family_size, 1 as family_share
        from query_table(test_table)
    ),

    in_list as materialized (
        select given.*, corrected.q_value as list_q
        from query_table(test_table) as given
        inner join benjamini_hochberg('by_list') as corrected using (claim_id)
    ),

    -- A gate with no row to show must not help others to open.
    by_gate as (
        select
            gate_id,
            min(list_q) as best_q,
            min(list_q / list_share) as p_value,
            hash(any_value(in_list.family), best_q <= 0.05) as family,
            1 as family_size,
            1 as family_share
        from in_list
        group by gate_id
    ),

    gated as materialized (
        select in_list.*, greatest(corrected.q_value, corrected.best_q) as gate_q
        from in_list
        inner join benjamini_hochberg('by_gate') as corrected using (gate_id)
    ),

    gates as (select distinct identity_group, family, gate_q from gated)

    select
        gated.* exclude (list_q, gate_q),
        greatest(
            gated.list_q,
            least(gated.gate_q, greatest(coalesce(one.gate_q, 1), coalesce(other.gate_q, 1)))
        ) as q_value
    from gated
    left join gates as one
        on gated.neighbours[1] = one.identity_group and gated.family = one.family || ' of two'
    left join gates as other
        on gated.neighbours[2] = other.identity_group and gated.family = other.family || ' of two';

comment on macro table skew_q_values is -- noqa: PRS
'The named rows, each with its q-value: the share of rows that strong that may be chance.';
