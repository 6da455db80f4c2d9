create macro shift_p(moments, rate) as
clustered_binomial_p(
    moments.joint,
    moments.joint + moments.reference_joint,
    rate,
    -- Squared residuals summed by source, against the same by document.
    greatest(
        (
            pow(1 - rate, 2) * moments.squares + pow(rate, 2) * moments.reference_squares
            - 2 * rate * (1 - rate) * moments.products
        ) / nullif(pow(1 - rate, 2) * moments.joint + pow(rate, 2) * moments.reference_joint, 0),
        1
    )
);

comment on function shift_p is
'The chance of so uneven a split of joint between two sides, where rate is the fair one.';
