"""What `check` measures. Each function gives rows of measure, subject, value and perhaps more."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from toolkit.core.errors import NotApplicableError, SkewlensError, some
from toolkit.core.table import Row, Table
from toolkit.features.arguments import (
    check_column,
    label_fields,
    require_classes,
    require_labels,
    require_people,
)
from toolkit.features.labels.baseline import common_labels_note
from toolkit.features.labels.positive_label import has_several_labels
from toolkit.features.models.errors import RATES, errors
from toolkit.features.models.probe import probe
from toolkit.features.options import FEWEST_SOURCES
from toolkit.features.own_model import OwnModel
from toolkit.stats import SIGNIFICANCE
from toolkit.store.database import Database, statement
from toolkit.store.steps import query_in_steps

WHOLE = "corpus"
_MOST_SPLITS = 8
# A size barely moves with the number of records, while its memory does.
_SKEW_SAMPLE = 400_000


class CheckOptions(NamedTuple):
    split_column: str | None
    sample: int
    seed: int
    own: OwnModel = OwnModel()


def measure(db: Database, options: CheckOptions) -> Table:
    """Every measure that the corpus allows, with a note on each that it does not."""
    result = Table({}, [])
    for name, function in _PARTS.items():
        try:
            result.rows += function(db, options, result.notes)
        except NotApplicableError as error:
            result.notes.append(f"Not measured: {name}. {error}")
    return result


def skew_sizes(db: Database, kinds: Sequence[str] = ("word", "label")) -> list[Row]:
    return [row for kind in kinds for row in query_in_steps(db, "skew_sizes", kind=kind).rows]


def _records(db: Database, options: CheckOptions, notes: list[str]) -> list[Row]:
    (count,) = db.values("select count(*) from records")
    return [{"measure": "records", "subject": WHOLE, "value": count}]


def _skews(db: Database, options: CheckOptions, notes: list[str]) -> list[Row]:
    require_people(db)
    (count,) = db.values("select count(*) from records")
    if count <= 2 * _SKEW_SAMPLE:
        rows = skew_sizes(db)
    else:
        from toolkit.features.models.repair.rows import RecordRows, drawn_records
        from toolkit.features.models.repair.scratch import scratch_corpus

        records = RecordRows(db, ()).sample(drawn_records(db, _SKEW_SAMPLE, options.seed))
        with scratch_corpus(db, records) as sample:
            rows = skew_sizes(sample)
        notes.append(f"The skews are measured on a sample of {_SKEW_SAMPLE:,} records.")
    if not rows:
        raise NotApplicableError("No group is mentioned often enough beside other people.")
    return rows


def _baselines(db: Database, options: CheckOptions, notes: list[str]) -> list[Row]:
    from toolkit.features.labels.field_model import Training, held_out_scores

    require_classes(db, "A baseline")
    if has_several_labels(db):
        raise NotApplicableError("It needs one label a record.")
    how = Training(["all words"], options.sample, options.seed, sample=options.sample)
    rows, (total,) = [], db.values("select count(label) from records")
    for field in label_fields(db, None)[0]:
        try:
            (score,) = held_out_scores(db, field, [None], how)
        except NotApplicableError:
            continue
        ends = {"value": score["gain"], "low": score["gain_low"], "high": score["gain_high"]}
        rows.append({"measure": "baseline_gain", "subject": field, **ends})
    if not rows:
        raise NotApplicableError(
            f"It needs labelled records from {FEWEST_SOURCES} sources or more."
        )
    notes += common_labels_note(db)
    if total > options.sample:
        notes.append(
            f"The baseline is on a sample of {options.sample:,} of {total:,} records: see --sample."
        )
    return rows


def _conflicts(db: Database, options: CheckOptions, notes: list[str]) -> list[Row]:
    require_labels(db)
    (found,) = db.query(statement("models/conflicting_duplicates")).rows
    if found["value"]:
        notes.append(f"The first text with conflicting labels is that of {found['example']!r}.")
    return [{"measure": "conflicting_duplicates", "subject": WHOLE, "value": found["value"]}]


def _leaks(db: Database, options: CheckOptions, notes: list[str]) -> list[Row]:
    try:
        column, left_out = check_column(db, options.split_column or "split")
    except SkewlensError as error:
        if options.split_column:
            raise
        raise NotApplicableError(_NO_SPLITS) from error
    splits = db.values("select distinct lower(class) from record_classes(?) order by 1", [column])
    if len(splits) < 2:
        raise NotApplicableError(_NO_SPLITS)
    if len(splits) > _MOST_SPLITS:
        raise NotApplicableError(
            f"'{column}' has {len(splits):,} values ({some(splits, 3)}), and at most "
            f"{_MOST_SPLITS} are compared. Name another with --split-column."
        )
    notes += left_out
    asked = {"splits": splits, "split_column": column}
    return db.query(statement("models/shared_between_splits"), asked).rows


def _agreement(db: Database, options: CheckOptions, notes: list[str]) -> list[Row]:
    level = db.settings().get("scale", "nominal")
    found = db.query("select alpha as value, low, high from krippendorff_alpha(?, [])", [level])
    named = {"measure": "agreement", "subject": WHOLE}
    return [row | named for row in found.rows if row["value"] is not None]


def _model_gaps(db: Database, options: CheckOptions, notes: list[str]) -> list[Row]:
    if not options.own.is_given:
        return []
    table = errors(db, **options.own._asdict(), sample=options.sample, seed=options.seed)
    notes += [note for note in table.notes if note not in notes]
    gaps = [
        _clear_or_not(
            f"{rate}_gap",
            row["identity_group"],
            [row[rate + end] - row[f"{rate}_others"] for end in ("", "_low", "_high")],
            row[f"{rate}_p_adjusted"] <= SIGNIFICANCE,
        )
        for rate in RATES
        for row in table.rows
        if row[f"{rate}_p_adjusted"] is not None
    ]
    auc = {"measure": "model_auc", "subject": WHOLE, "value": table.overall["auc"]}
    return [auc] * (auc["value"] is not None) + gaps


def _model_shifts(db: Database, options: CheckOptions, notes: list[str]) -> list[Row]:
    own = options.own
    if own.model is None:
        return []
    table = probe(db, own.model, label=own.label, label_names=own.label_names, seed=options.seed)
    notes += [note for note in table.notes if note not in notes]
    return [
        _clear_or_not(
            "model_shift",
            row["identity_group"],
            [
                size := abs(row["shift"]),
                size - (margin := row["high"] - row["shift"]),
                size + margin,
            ],
            row["holds"],
        )
        for row in table.rows
        if row["q_value"] is not None
    ]


def _clear_or_not(measure: str, subject: str, figures: list[float], holds: bool) -> Row:
    """Among so many groups some will be high by chance, so the interval says which are clear."""
    value, low, high = figures
    low = max(low, 1e-9) if holds else min(low, 0.0)
    return {"measure": measure, "subject": subject, "value": value, "low": low, "high": high}


_NO_SPLITS = "Ingest the splits together, or name their column with --split-column."
_PARTS: dict[str, Callable[[Database, CheckOptions, list[str]], list[Row]]] = {
    "the model's mistakes": _model_gaps,
    "the model's shifts": _model_shifts,
    "size": _records,
    "skews": _skews,
    "the baseline": _baselines,
    "conflicting duplicates": _conflicts,
    "what splits share": _leaks,
    "agreement": _agreement,
}
