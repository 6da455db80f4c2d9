-- Each row of the table gains prior_docs documents that hold the word at its overall rate.
create macro dirichlet_log_odds(joint, term_docs, word_docs, n_docs, prior_docs := 500) as
case
    when word_docs > 0 and word_docs < n_docs
        then list_transform(
            [
                [
                    joint + prior_docs * (word_docs / n_docs),
                    term_docs - joint + prior_docs * (1 - word_docs / n_docs),
                    word_docs - joint + prior_docs * (word_docs / n_docs),
                    n_docs - term_docs - word_docs + joint + prior_docs * (1 - word_docs / n_docs)
                ]
            ],
            lambda cells: ln(cells[1] * cells[4] / (cells[2] * cells[3]))
            / sqrt(1 / cells[1] + 1 / cells[2] + 1 / cells[3] + 1 / cells[4])
        )[1]
end;

comment on function dirichlet_log_odds is
'The z-score of the log odds ratio, shrunk to the word''s overall rate (Monroe et al. 2008).';
