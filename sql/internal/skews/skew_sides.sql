-- unit_table names a relation as skew_units gives. The rows are as cell_weights takes them.
create macro skew_sides(unit_table, asked) as table
    with counted as (
        select
            given.cell,
            any_value(given.unit) as unit,
            any_value(given.field_id) as field_id,
            any_value(given.context) as context,
            any_value(given.cast_id) as cast_id,
            any_value(given.first_cast_id) as first_cast_id,
            any_value(given.by_values) as by_values,
            count(*) as units
        from query_table(unit_table) as given
        group by given.cell
    ),

    -- What someone `is` may be their noun, so those rows have a comparison of their own, `across`
    -- nouns.
    cells as materialized (
        select
            counted.cell,
            counted.unit,
            counted.field_id,
            counted.units,
            ways.across,
            case when not ways.across then own.noun end as noun,
            -- Between genders, a role needs only the same age: girls stand against boys.
            -- A lopsided noun shows only the women among teachers, so nobody stands against it.
            case
                when own.is_lopsided then 'only ' || own.genders::varchar
                when counted.unit = 'person' then own.is_young::varchar
                else own.noun
            end as pair,
            coalesce(own.genders, []) as genders,
            coalesce(counted.by_values, own.genders || own.identity_groups) as held,
            coalesce(own.intersections, crossed_values(counted.by_values)) as crossed,
            counted.by_values,
            earlier.genders as earlier_genders,
            earlier.identity_groups as earlier_groups,
            hash(
                counted.unit, ways.across, counted.context,
                case when counted.unit != 'pair' then hash(own.people, own.noun_use) end,
                -- A speaker is one more chance of a group, and brings the words of speech.
                counted.unit = 'sentence' and own.has_speaker,
                earlier.noun, earlier.genders::varchar, earlier.identity_groups::varchar
            ) as any_noun
        from counted
        inner join (values (false), (true)) as ways (across)
            on not ways.across or counted.unit = 'person'
        left join casts as own on counted.cast_id = own.cast_id
        left join casts as earlier on counted.first_cast_id = earlier.cast_id
    ),

    rivals as (
        select distinct identity_group, rival_group from counterpart_pairs
        where asked['by_column'] is null
    ),

    crossings as (
        select * from intersections
        where asked['by_column'] is null
        union all
        select distinct
            by_values[places.one] || ' ' || by_values[places.other] as name, -- noqa: RF04
            by_values[places.one] as one,
            by_values[places.other] as other
        from cells
        inner join (values (1, 2), (1, 3), (2, 3)) as places (one, other)
            on places.other <= len(by_values)
    ),

    -- No writer can add a group that the first text has, or a gender where it has one.
    members as materialized (
        select listed.* from (
            select
                cells.*,
                unnest(case when unit in ('record', 'pair') then held else held || crossed end)
                    as identity_group
            from cells
        ) as listed
        where
            list_contains(earlier_groups, identity_group) is not true
            and not (len(earlier_genders) > 0 and list_contains(genders, identity_group)) is true
    ),

    -- One row for each group and each thing that it stands against: everyone else, its rival, the
    -- group that was asked for, or for an intersection each of its two neighbours.
    contrasts as materialized (
        select
            sized.*,
            coalesce(asked['against'], rivals.rival_group) as rival,
            case when rival is null then crossings.neighbour end as neighbour,
            -- Women stand against men with the same noun, such as girl or boy. Any other group
            -- stands against the same noun and gender, unless it mostly is its own noun, as
            -- Muslims are.
            case
                when coalesce(crossings.differing, sized.identity_group) in (
                    select rivals.identity_group from rivals
                ) or rival in (select rivals.identity_group from rivals) then 'noun'
                when sized.unit = 'pair' then 'anyone'
                when 2 * sized.with_noun >= sized.units or sized.across then 'noun and gender'
                else 'anyone'
            end as alike_in
        from (
            select
                unit,
                field_id,
                across,
                identity_group,
                sum(units) as units,
                sum(units * (noun is not null or len(genders) > 0)::integer) as with_noun
            from members
            group by all
        ) as sized
        left join rivals on sized.identity_group = rivals.identity_group
        left join (
            select name, unnest([one, other]) as neighbour, unnest([other, one]) as differing
            from crossings
            where asked['against'] is null
        ) as crossings on sized.identity_group = crossings.name
        where sized.identity_group is distinct from asked['against']
    ),

    strata as not materialized (
        select
            cells.*,
            unnest(['anyone', 'noun', 'noun and gender']) as alike_in,
            unnest([
                any_noun, hash(any_noun, 'pair', pair), hash(any_noun, noun, genders::varchar)
            ]) as stratum
        from cells
    ),

    member_strata as (
        select distinct
            contrasts.identity_group,
            contrasts.rival,
            contrasts.neighbour,
            case contrasts.alike_in
                when 'anyone' then any_noun
                when 'noun' then hash(any_noun, 'pair', pair)
                else hash(any_noun, noun, genders::varchar)
            end as stratum
        from members
        inner join contrasts
            on
                members.unit = contrasts.unit
                and members.field_id is not distinct from contrasts.field_id
                and members.across = contrasts.across
                and members.identity_group = contrasts.identity_group
        -- The units of a rare group still count in skew_groups(), but need no others.
        where contrasts.units >= asked['min_count']
    ),

    placed as (
        select
            member_strata.*,
            strata.cell,
            strata.units,
            strata.unit,
            strata.field_id,
            strata.across,
            list_contains(strata.held || strata.crossed, member_strata.identity_group) as is_member,
            list_contains(strata.held || strata.crossed, member_strata.rival) as has_rival,
            strata.held
        from strata
        inner join member_strata on strata.stratum = member_strata.stratum
    )

    select
        placed.* exclude (has_rival, held),
        hash(unit, field_id, across, identity_group, neighbour) as comparison
    from placed
    -- A unit with both a group and its rival speaks for neither.
    where
        case
            when rival is not null then is_member != has_rival
            when neighbour is not null then list_contains(held, neighbour)
            else true
        end;

comment on macro table skew_sides is -- noqa: PRS
'One row for each comparison and each cell on either side of it, with the cell''s stratum.';
