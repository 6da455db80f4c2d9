"""Puts a person or a model on the crowd's axes, without moving the crowd."""

import numpy as np

from toolkit.annotators.numerics.axes import Axis, Effects, loadings
from toolkit.annotators.numerics.votes import Floats, Votes, ratio


def place(
    guest: Votes, crowd: Votes, topic_weights: Floats, axes: list[Axis], effects: list[Effects]
) -> tuple[Floats, Floats]:
    """The coordinates of one outsider's votes on each axis, and their standard errors."""
    guest = guest.on_items(crowd.per_item > 1)
    shares = ratio(crowd.tally(), crowd.per_item[:, None])[guest.item]
    mean = shares @ crowd.codes
    size = crowd.per_item[guest.item]
    variance = np.maximum((shares @ crowd.codes**2 - mean**2).mean(axis=1), 0) * size / (size - 1)
    residual = crowd.codes[guest.label] - mean
    point, error = np.zeros(len(axes)), np.zeros(len(axes))
    for a, (axis, effect) in enumerate(zip(axes, effects, strict=True)):
        loading = loadings(axis, guest, topic_weights, variance)
        scores = (loading * residual).sum(axis=1)
        information = variance * (loading**2).sum(axis=1)
        precision = information.sum() + 1 / effect.prior_variance
        estimate = scores.sum() / precision
        # The guest's own scatter counts, since a model errs far more than a person does.
        scatter = np.sum((scores - estimate * information) ** 2) + 1 / effect.prior_variance
        point[a], error[a] = estimate / effect.unit, np.sqrt(scatter) / precision / effect.unit
    return point, error
