create macro rank_words(
    terms := null,
    field := null,
    label := null,
    top := 10,
    min_count := 10,
    min_joint := 1,
    measure := 'pmi',
    ngram := 1,
    phrases := null,
    cross_field := false,
    novel := false,
    test := 'sources',
    significant := false
) as table
    with ranked_counts as (
        select *
        from associations(terms, field, label, cross_field, novel, ngram, phrases, min_count, test)
    )

    select * from top_associations('ranked_counts', measure, top, min_joint, significant);

comment on macro table rank_words is -- noqa: PRS
'What skewlens rank shows: the top words for a list of terms, or for every identity term.';
