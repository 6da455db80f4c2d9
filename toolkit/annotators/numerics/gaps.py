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
    """For the gap beyond the one that the group shows on all other items."""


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
    largest = np.zeros((permutations, 2))
    for row in largest:
        order = rng.permutation(comparisons[0].votes.n_annotators)
        row[:] = np.max([block.statistics(order).max(axis=(0, 2)) for block in blocks], axis=0)
    return [block.rows(largest) for block in blocks]


class _Block:
    def __init__(self, comparison: Comparison, subsets: Mask, outcomes: Floats) -> None:
        self.groups = comparison.groups.astype(np.float64)
        self.cells = [(s, o) for s in range(len(subsets)) for o in range(len(outcomes))]
        votes = comparison.votes.on_items(comparison.votes.per_item > 1)
        everywhere = [_Sums(votes, outcome, self.groups) for outcome in outcomes]
        self.inside, self.all = [], []
        for subset in subsets:
            part = votes.on_items(subset)
            self.inside += [_Sums(part, outcome, self.groups) for outcome in outcomes]
            self.all += everywhere
        pairs = list(zip(self.inside, self.all, strict=True))
        # Annotators × (overall, specific) × cells.
        self.scores = np.stack(
            [np.column_stack(inside.standard_scores(whole)) for inside, whole in pairs], axis=2
        )
        self.present = np.column_stack([inside.present for inside in self.inside]).astype(float)
        self.total = self.present.sum(axis=0)
        self.scores -= ratio(self.scores.sum(axis=0), self.total) * self.present[:, None, :]
        self.variance = ratio((self.scores**2).sum(axis=0), self.total - 1)

    def statistics(self, order: Ints) -> Floats:
        """Groups × 2 × cells: the absolute standardised sum of the members' scores."""
        groups = self.groups[:, order]
        members = groups @ self.present
        testable = np.minimum(members, self.total - members) >= MIN_MEMBERS
        size = ratio(members * (self.total - members), self.total) * testable
        sums = np.abs(np.tensordot(groups, self.scores, axes=1))
        return ratio(sums, np.sqrt(size[:, None, :] * self.variance))

    def rows(self, largest: Floats) -> list[Gap]:
        observed = self.statistics(np.arange(self.groups.shape[1]))
        members = self.groups @ self.present
        rows = []
        for c, (inside, whole) in enumerate(zip(self.inside, self.all, strict=True)):
            for g in np.flatnonzero(inside.items).tolist():
                rest = whole.weight[g] - inside.weight[g]
                elsewhere = (whole.sum[g] - inside.sum[g]) / rest if rest > 1e-9 else None
                statistic = observed[g, :, c] / np.sqrt(inside.design_effect[g])
                p = (1 + (largest >= statistic - 1e-9).sum(axis=0)) / (1 + len(largest))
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
                        float(p[1]) if tested and elsewhere is not None else None,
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

    def standard_scores(self, whole: "_Sums") -> tuple[Floats, Floats]:
        """Each annotator's score here, and what is left of it after their own level elsewhere."""
        share = ratio(self.information, whole.information)
        specific = self.score - share * whole.score
        return (
            _standardised(self.score, self.information),
            _standardised(specific, self.information * (1 - share)),
        )


def _standardised(score: Floats, information: Floats) -> Floats:
    """Equal variance for annotators of few labels and of many, so that they can trade places."""
    variance = information + prior_variance(score, information) * information**2
    return ratio(score, np.sqrt(np.where(information > 1e-12, variance, 0)))
