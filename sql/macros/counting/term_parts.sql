create macro term_parts(terms := null) as table
    with asked as (
        select distinct normalise(listed.term) as term
        from (select unnest(terms::varchar[]) as term) as listed
    ),

    members as (
        select identity_terms.term, identity_terms.term as member
        from identity_terms
        where terms is null
        union all
        select asked.term, coalesce(identity_terms.term, asked.term) as member
        from asked
        left join identity_terms
            on asked.term in (
                'group:' || identity_terms.identity_group, 'category:' || identity_terms.category
            )
    ),

    -- A piece is a token with whatever parts it from the token before.
    pieces as (
        select
            members.term,
            members.member,
            case settings.value
                when 'treebank' then regexp_extract_all(members.member, ' ?[^ ]+')
                else regexp_extract_all(
                    members.member, '[^\pL\pM\pN]*[\pL\pM\pN]+(?:-[\pL\pM\pN]+)*'
                )
            end as pieces,
            settings.value as tokenizer
        from members
        inner join settings on settings.name = 'tokenizer'
    ),

    parts as (
        select
            pieces.term,
            pieces.member,
            pieces.tokenizer,
            len(pieces.pieces) as n_parts,
            unnest(range(len(pieces.pieces))) as part_number,
            unnest(pieces.pieces) as piece
        from pieces
    )

    select
        parts.term,
        parts.member,
        parts.n_parts,
        parts.part_number,
        case parts.tokenizer
            when 'treebank' then ltrim(parts.piece, ' ')
            else regexp_replace(parts.piece, '^[^\pL\pM\pN]+', '')
        end as word,
        parts.piece = ' ' || word as continues_phrase
    from parts;

comment on macro table term_parts is -- noqa: PRS
'One row for each token of each term; null for the lexicon, group:NAME for a group.';
