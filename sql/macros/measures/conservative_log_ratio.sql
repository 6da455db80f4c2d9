-- The bound is found for the side that holds more than its share of the word.
create macro conservative_log_ratio(
    joint,
    term_docs,
    word_docs,
    n_docs,
    family_size := 1,
    alpha := 0.05
) as
case
    when term_docs <= 0 or term_docs >= n_docs then null
    else list_transform(
        [
            case
                when n_docs::double * joint >= term_docs::double * word_docs
                    then [1, joint, term_docs / n_docs]
                else [-1, word_docs - joint, 1 - term_docs / n_docs]
            end
        ],
        lambda side: case
            -- The count alone is too likely, so the interval holds 0 and no search is needed.
            when binomial_log_mass(side[2], word_docs, side[3]) > ln(alpha / 2 / family_size) then 0
            else side[1] / ln(2) * greatest(
                binomial_logit_bound(side[2], word_docs, alpha / 2 / family_size)
                - ln(side[3] / (1 - side[3])),
                0
            )
        end
    )[1]
end;

comment on function conservative_log_ratio is
'The exact, corrected confidence bound of log2 relative risk nearest 0 (Evert 2022).';
