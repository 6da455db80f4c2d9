"""Does a group label some items differently from the other annotators of the same items?

Group membership is permuted among annotators. Shuffling labels instead would treat one person's
many labels as independent, and make any small group with one strict member a finding.
"""

from dataclasses import dataclass

import numpy as np

from toolkit.annotators.numerics.axes import prior_variance
from toolkit.annotators.numerics.votes import Floats, Ints, Mask, Votes, ratio

PERMUTATIONS = 1999
MIN_MEMBERS = 3
# Where fewer items than this belong to no subset, each is compared with all items outside it.
MIN_PLAIN_SHARE = 0.1


@dataclass(frozen=True)
class Gap:
    group: int
    subset: int
    outcome: int
    items: int
    annotators: int
    gap: float
    """The group's mean outcome less the others', within the subset's items."""
    gap_elsewhere: float | None
    p: float | None
    p_specific: float | None
    """For the gap beyond the one that the group shows on items of no subset."""


@dataclass(frozen=True)
class Comparison:
    """Groups of annotators, with the votes on which they may fairly be tested."""

    votes: Votes
    groups: Mask
    """Groups × annotators."""


def gaps(
    comparisons: list[Comparison],
    subsets: Mask,
    outcomes: Floats,
    seed: int = 0,
    permutations: int = PERMUTATIONS,
) -> list[list[Gap]]:
    """Every group on every subset of items (subsets × items) and outcome (outcomes × labels).

    Each kind of p is adjusted over all of them by the permutation distribution of the largest
    statistic (Westfall and Young's single step).
    """
    blocks = [_Block(comparison, subsets, outcomes) for comparison in comparisons]
    rng = np.random.default_rng(seed)
    largest = np.zeros((permutations, 3))
    for row in largest:
        order = rng.permutation(comparisons[0].votes.n_annotators)
        row[:] = np.max(
            [np.abs(block.statistics(order)).max(axis=(0, 2)) for block in blocks], axis=0
        )
    return [block.rows(largest) for block in blocks]


class _Block:
    def __init__(self, comparison: Comparison, subsets: Mask, outcomes: Floats) -> None:
        self.groups = comparison.groups.astype(np.float64)
        self.cells = [(s, o) for s in range(len(subsets)) for o in range(len(outcomes))]
        votes = comparison.votes.on_items(comparison.votes.per_item > 1)

        def sums(items: Mask) -> list[_Sums]:
            part = votes.on_items(items)
            return [_Sums(part, outcome, self.groups) for outcome in outcomes]

        plain = np.asarray(~subsets.any(axis=0))
        on_plain = sums(plain) if plain.mean() >= MIN_PLAIN_SHARE else None
        self.inside = [cell for subset in subsets for cell in sums(subset)]
        self.outside = [cell for subset in subsets for cell in on_plain or sums(~subset)]
        pairs = zip(self.inside, self.outside, strict=True)
        # Annotators × the three kinds of score × cells.
        self.scores = np.stack([one.standard_scores(other) for one, other in pairs], axis=2)
        self.present = np.column_stack([inside.present for inside in self.inside]).astype(float)
        self.total = self.present.sum(axis=0)
        self.scores -= ratio(self.scores.sum(axis=0), self.total) * self.present[:, None, :]
        self.variance = ratio((self.scores**2).sum(axis=0), self.total - 1)

    def statistics(self, order: Ints) -> Floats:
        """Groups × 3 × cells: the standardised sum of the members' scores."""
        groups = self.groups[:, order]
        members = groups @ self.present
        testable = np.minimum(members, self.total - members) >= MIN_MEMBERS
        size = ratio(members * (self.total - members), self.total) * testable
        sums = np.tensordot(groups, self.scores, axes=1)
        return ratio(sums, np.sqrt(size[:, None, :] * self.variance))

    def rows(self, largest: Floats) -> list[Gap]:
        observed = self.statistics(np.arange(self.groups.shape[1]))
        members = self.groups @ self.present
        rows = []
        for c, (inside, outside) in enumerate(zip(self.inside, self.outside, strict=True)):
            for g in np.flatnonzero(inside.items).tolist():
                elsewhere = outside.sum[g] / outside.weight[g] if outside.items[g] else None
                statistic = observed[g, :, c] / np.sqrt(inside.design_effect[g])
                p = (1 + (largest >= np.abs(statistic) - 1e-9).sum(axis=0)) / (1 + len(largest))
                specific = max(p[1:]) if statistic[1] * statistic[2] > 0 else 1
                tested = min(members[g, c], self.total[c] - members[g, c]) >= MIN_MEMBERS
                rows.append(
                    Gap(
                        g,
                        *self.cells[c],
                        int(inside.items[g]),
                        int(members[g, c]),
                        float(inside.sum[g] / inside.weight[g]),
                        None if elsewhere is None else float(elsewhere),
                        float(p[0]) if tested else None,
                        float(specific) if tested and elsewhere is not None else None,
                    )
                )
        return rows


class _Sums:
    """One outcome's residuals on one set of items, by annotator and by group."""

    def __init__(self, votes: Votes, outcome: Floats, groups: Floats) -> None:
        residual = votes.centred(outcome[votes.label])
        size = np.maximum(votes.per_item, 1)
        variance = votes.item_sums(residual**2) / size
        self.score = votes.annotator_sums(residual)
        self.information = votes.annotator_sums(variance[votes.item])
        self.count = votes.annotator_sums(1 - 1 / size[votes.item])
        self.present = votes.per_annotator > 0
        self.sum = groups @ self.score

        labelled = np.flatnonzero(votes.per_item)
        inside = votes.matrix(np.ones(len(votes)))[:, labelled].T @ groups.T
        size, variance = size[labelled, None], variance[labelled, None]
        pairs = inside * (size - inside) / size
        self.weight, self.items = pairs.sum(axis=0), np.count_nonzero(pairs, axis=0)
        # Residuals sum to zero within an item. So a design that seats each group against the rest
        # on every item gives larger sums than a random grouping does, with no difference at all.
        share = groups @ self.present / max(self.present.sum(), 1)
        by_chance = share * (1 - share) * self.information.sum()
        by_chance *= self.present.sum() / max(self.present.sum() - 1, 1)
        actual = (variance * pairs * size / (size - 1)).sum(axis=0)
        self.design_effect = np.maximum(ratio(actual, by_chance), 1)

    def standard_scores(self, outside: "_Sums") -> Floats:
        """Annotators × 3: the score here, and twice what is left after their own level outside.

        A strict annotator may add the same to every label, or more where an item is in doubt.
        A gap counts as specific only if it outlasts both readings.
        """
        scores = [_standardised(self.score, self.information)]
        for here, there in ((self.count, outside.count), (self.information, outside.information)):
            share = ratio(here, here + there)
            left = (1 - share) * self.score - share * outside.score
            variance = (1 - share) ** 2 * self.information + share**2 * outside.information
            scores.append(_standardised(left, variance))
        return np.column_stack(scores)


def _standardised(score: Floats, information: Floats) -> Floats:
    """Equal variance for annotators of few labels and of many, so that they can trade places."""
    variance = information + prior_variance(score, information) * information**2
    return ratio(score, np.sqrt(np.where(information > 1e-12, variance, 0)))
