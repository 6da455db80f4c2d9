"""How a classifier's mistakes fall on each identity group."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

from toolkit.core.errors import NotApplicableError, SkewlensError, some
from toolkit.core.options import Option
from toolkit.core.table import Row, Table
from toolkit.features import options as o
from toolkit.features.arguments import require_classes, require_people
from toolkit.features.labels.positive_label import no_positive_label, positive_label
from toolkit.features.operation import analysis
from toolkit.features.own_model import OwnModel
from toolkit.features.skews.nouns import people_nouns
from toolkit.features.skews.skews import check_groups
from toolkit.stats import SIGNIFICANCE
from toolkit.store.database import Database

if TYPE_CHECKING:
    from toolkit.features.models.labelled import LabelledRecords
    from toolkit.stats.arrays import Floats, Mask

RATES = ("fpr", "fnr")
_COLUMNS = {
    "identity_group": "VARCHAR",
    "records": "BIGINT",
    "label_rate": "DOUBLE",
    **{f"{rate}{part}": "DOUBLE" for rate in RATES for part in ("", "_low", "_high", "_others")},
    **dict.fromkeys(("subgroup_auc", "bpsn_auc", "bnsp_auc"), "DOUBLE"),
    **dict.fromkeys(("p_adjusted", "fpr_p_adjusted", "fnr_p_adjusted"), "DOUBLE"),
    "negatives": "BIGINT",
    "positives": "BIGINT",
    "ambiguous_group": "BOOLEAN",
    "refusals": "BIGINT",
    "false_positives": "BIGINT",
    "false_negatives": "BIGINT",
}


@dataclass
class Errors(Table):
    overall: Row = field(default_factory=dict)
    """label, model (a name, or None for the baseline), records, fpr, fnr and auc."""
    worst: Row | None = None
    """The clearest gap that holds: identity_group, rate (fpr or fnr), and examples."""
    mistakes: dict[tuple[str, str], list[Row]] = field(default_factory=dict)
    """Such examples, by group and rate."""
    people: dict[str, str] = field(default_factory=dict)
    """Each group as a noun."""


@analysis
def errors(
    db: Database,
    *,
    model: o.Model = None,
    predictions: o.Predictions = None,
    label: o.PositiveLabel = None,
    field: o.Field = None,
    threshold: Annotated[
        float | None,
        Option(
            "Flag your model's scores from here up. Default: its labels, or else as many records "
            "as are positive."
        ),
    ] = None,
    sample: o.Sample = 100_000,
    seed: o.Seed = 0,
    label_names: o.LabelNames = (),
    group: Annotated[
        str | None, Option("Quote this group's mistakes. Default: those of the clearest gap.")
    ] = None,
    examples: Annotated[int, Option("Mistakes to quote.", at_least=1)] = 5,
) -> Errors:
    """Show how a classifier's mistakes fall on each identity group.

    Gives each group's false-positive and false-negative rate beside everyone else's, and bias
    AUCs. `p_adjusted` tests whether either rate is above the others'; it is null for a small
    group. `model` may be any function of a list of texts, and `predictions` a frame. With neither,
    it tests the baseline, out of fold.

    Example: skewlens errors --label contradiction
    """
    from toolkit.features.models import error_rates, labelled
    from toolkit.features.models.mistakes import quoted_mistakes

    is_baseline = not OwnModel(model, predictions).is_given
    groups = check_groups(db, [group] if group else [])
    if threshold is not None and (is_baseline or threshold != threshold):
        raise SkewlensError(
            "--threshold is a number that cuts the scores of --model or --predictions."
        )
    if label_names and is_baseline:
        raise SkewlensError("--label-names names the classes of --model or --predictions.")
    notes = require_classes(db, "errors")
    require_people(db)
    label, chosen = positive_label(db, label)
    if label is None:
        raise no_positive_label(db, "errors")
    notes += chosen
    records = labelled.load_labelled(db, label, field)
    name = flagged = None
    refusals: dict[str, int] = {}
    scores: Floats | None
    if predictions is None and len(records) > sample:
        notes.append(f"On a sample of {sample:,} of {len(records):,} records: see --sample.")
        records = records.sample(sample, seed)
    if is_baseline:
        scores = labelled.baseline_scores(db, records, seed)
    else:
        from toolkit.features.models.predictions import read_predictions
        from toolkit.features.models.predictions.live import model_predictions
        from toolkit.features.models.predictions.refusals import refusals_by_group
        from toolkit.features.models.user_model import load_model

        name, given, refused, remarks = (
            read_predictions(db, predictions, label, label_names)
            if model is None
            else model_predictions(db, load_model(model), records, label, label_names)
        )
        refusals, by_group = refusals_by_group(records, refused, given["record_id"])
        records = records.take(records.record_ids.searchsorted(given["record_id"].to_numpy()))
        scores = given["score"].to_numpy() if "score" in given else None
        flagged = given["flagged"].to_numpy() if "flagged" in given else None
        notes += remarks + by_group
    (read,) = (~labelled.records_in(db, "obstacle is not null")[records.record_ids]).nonzero()
    if len(read) < len(records):
        records = records.take(read)
        scores, flagged = (None if each is None else each[read] for each in (scores, flagged))
    positives = int(records.classes.sum())
    if positives in (0, len(records)):
        raise NotApplicableError(
            f"{'All' if positives else 'None'} of the {len(records):,} records predicted "
            f"{'have' if positives else 'has'} the label '{label}'. Give records of both classes."
        )
    if scores is None:
        if threshold is not None:
            raise SkewlensError(f"--threshold cuts scores, and {name} gives none.")
        notes.append(f"The AUCs need a score for '{label}' in each row, which {name} lacks.")
    elif threshold is not None or flagged is None:
        cut = error_rates.matching_threshold(scores, positives) if threshold is None else threshold
        flagged = scores >= cut
        if threshold is None:
            how = f": scores of {cut:.6g} or more. --threshold sets another cut" if name else ""
            notes.append(f"As many records are flagged as are '{label}'{how}.")
    assert flagged is not None
    result = _by_group(db, records, flagged, scores, is_baseline=is_baseline)
    result.mistakes = quoted_mistakes(db, records, flagged, scores, groups, examples)
    if worst := result.worst:
        worst["examples"] = result.mistakes.get((worst["identity_group"], worst["rate"]), [])
    for row in result.rows:
        row["refusals"] = refusals.get(row["identity_group"], 0)
    result.overall |= {"label": label, "model": name}
    result.notes = [*notes, *_doubts(result), *_untested(result)]
    return result


def _by_group(
    db: Database,
    records: "LabelledRecords",
    flagged: "Mask",
    scores: "Floats | None",
    *,
    is_baseline: bool,
) -> Errors:
    from toolkit.features.models.error_rates import OneClass, bias_aucs
    from toolkit.stats.auc import auc
    from toolkit.stats.group_tests import compare_groups, holm

    positive = records.classes == 1
    wrong = flagged != positive
    sides = {
        rate: OneClass(among, wrong, scores, records.sources)
        for rate, among in zip(RATES, (~positive, positive), strict=True)
    }
    members = records.members()
    rows: list[Row] = [
        {
            "identity_group": group,
            "records": len(places),
            "label_rate": float(positive[places].mean()),
            **{r + key: v for r, side in sides.items() for key, v in side.compared(places).items()},
            **bias_aucs(sides["fpr"], sides["fnr"], scores, places),
            "negatives": int((~positive[places]).sum()),
            "positives": int(positive[places].sum()),
            "false_positives": int((wrong & ~positive)[places].sum()),
            "false_negatives": int((wrong & positive)[places].sum()),
            # A group is its people, whatever else its terms can mean.
            "ambiguous_group": False,
        }
        for group, places in members.items()
    ]
    outcomes = [(~positive, wrong), (positive, wrong)]
    tested = compare_groups(db, records.sources, members, outcomes)
    by_name = {row["identity_group"]: row for row in rows}
    tests = [(by_name[group], RATES[number]) for group, number in tested]
    p_values = [test.p_value if test.z > 0 else 1.0 for test in tested.values()]
    if is_baseline:
        # The baseline learns even a chance link of a group with the label, and then errs by it.
        labels = compare_groups(db, records.sources, members, [(positive | ~positive, positive)])
        p_values = [
            max(p, labels[group, 0].p_value) for p, (group, _) in zip(p_values, tested, strict=True)
        ]
    for (row, rate), p in zip(tests, holm(db, p_values), strict=True):
        row[f"{rate}_p_adjusted"], row["p_adjusted"] = p, min(p, row.get("p_adjusted", 1.0))

    held = [(row, rate) for row, rate in tests if row[f"{rate}_p_adjusted"] <= SIGNIFICANCE]
    # By the least that the gap may be, so that a small group's noise does not lead.
    held.sort(key=lambda test: test[0][f"{test[1]}_others"] - test[0][f"{test[1]}_low"])
    order = list(dict.fromkeys(row["identity_group"] for row, _ in held))
    rows.sort(key=lambda row: -row["records"])
    rows.sort(key=lambda row: [*order, row["identity_group"]].index(row["identity_group"]))
    result = Errors(dict(_COLUMNS), [{key: row.get(key) for key in _COLUMNS} for row in rows])
    result.people = people_nouns(db)
    result.overall = {rate: side.rate for rate, side in sides.items()} | {
        "records": len(records),
        "auc": None if scores is None else auc(scores, positive),
    }
    if held:
        result.worst = {"identity_group": held[0][0]["identity_group"], "rate": held[0][1]}
    return result


def _doubts(result: Errors) -> list[str]:
    overall = result.overall
    if overall["model"] and overall["fpr"] == overall["fnr"] == 0:
        return [
            f"Every prediction in {overall['model']} is right. If 'label' holds the true labels, "
            "drop it, or put the model's under 'prediction'."
        ]
    if overall["model"] and overall["auc"] is not None and overall["auc"] < 0.45:
        return [
            f"The scores are lower for '{overall['label']}' than for the rest (AUC "
            f"{overall['auc']:.2f}). If they are another class's, name it with --label."
        ]
    return []


def _untested(result: Errors) -> list[str]:
    from toolkit.stats.group_tests import FEWEST_RECORDS, FEWEST_SOURCES

    if not result.rows:
        return ["Nothing could be tested: none of these records mentions a group of people."]
    need = f"A rate needs {FEWEST_RECORDS} records from {FEWEST_SOURCES} sources on each side"
    small = [row for row in result.rows if row["p_adjusted"] is None]
    one_class = [row for row in result.rows if row["label_rate"] in (0, 1)]
    return [
        f"{what}: {some([row['identity_group'] for row in rows], most=12)}.{why}"
        for what, rows, why in [
            ("Too small to test", small, f" {need}."),
            ("All records are of one class, so one rate and two AUCs are undefined", one_class, ""),
        ]
        if rows
    ]
