create macro clustered_binomial_p(hits, trials, rate, design_effect) as
least(1, 2 * least(
    binomial_tail(hits / design_effect, trials / design_effect, rate),
    binomial_tail((trials - hits) / design_effect, trials / design_effect, 1 - rate)
));

comment on function clustered_binomial_p is
'A two-sided binomial p-value, with the counts shrunk by a design effect of 1 or more.';
