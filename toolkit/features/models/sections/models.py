"""Whom a classifier's mistakes fall on, and the figures of `check`."""

from functools import partial
from itertools import chain
from statistics import mode

from toolkit.core.errors import NotApplicableError
from toolkit.core.table import Row
from toolkit.features import marks
from toolkit.features.arguments import require_classes
from toolkit.features.associations.views.examples import marked
from toolkit.features.inquiry import Inquiry
from toolkit.features.labels.positive_label import label_records, positive_label
from toolkit.features.models.check import check
from toolkit.features.models.errors import RATES, Errors, errors
from toolkit.features.models.views import check as check_view
from toolkit.features.models.views import errors as errors_view
from toolkit.render.blocks import Heading, Span, Text, spans
from toolkit.render.cells import counted
from toolkit.render.figures import Evidence, Figure
from toolkit.store.database import Database
from toolkit.text.labels import label_key, label_on_scale


def mistakes(inquiry: Inquiry) -> Figure:
    is_own = inquiry.model.is_given
    whose = "the model's" if is_own else "a classifier's"
    with inquiry.figure(f"Whom {whose} mistakes fall on") as figure:
        table, command = _errors(inquiry)
        inquiry.require(figure, table, *command)
        figure.blocks += errors_view.view(table, opens=partial(_evidence, inquiry))
        label = table.overall["label"]
        task = "" if is_own else f"A simple classifier was trained to flag the label “{label}”. "
        how = "It learnt from the words, and was tested on records that it had not seen. "
        figure.caption = (
            f"{task}{how * (not is_own)}A negative is a record without the label “{label}”, and a "
            "positive one with it."
        )
        if is_own or any(map(marks.holds, table.rows)):
            figure.verdict = task + errors_view.verdict(table)
    return figure


def mistakes_of_group(inquiry: Inquiry, group: str) -> list[Figure]:
    whose = "The model's" if inquiry.model.is_given else "A simple classifier's"
    with inquiry.figure(f"{whose} mistakes") as figure:
        table, command = _errors(inquiry)
        figure.caption = f"In flagging the label “{table.overall['label']}”."
        figure.commands.append(inquiry.command(*command, "--group", group))
        opens = partial(_evidence, inquiry)
        figure.blocks += [
            errors_view.rates([row], rate, table.overall[rate], opens)
            for row in table.grouped("identity_group").get(group, [])
            for rate in RATES
            if row[f"{rate}_p_adjusted"] is not None
        ]
    return [figure] if figure.blocks else []


def _errors(inquiry: Inquiry) -> tuple[Errors, list[str]]:
    """With the command that gives it. Every group's page asks."""
    return inquiry.once(_find_errors, inquiry)


def _find_errors(db: Database, inquiry: Inquiry) -> tuple[Errors, list[str]]:
    own = inquiry.model
    require_classes(db, "This")
    if not own.is_given:
        inquiry.require_time_for("errors")
    if own.label is not None and not label_on_scale(own.label, list(label_records(db))):
        raise NotApplicableError(f"The corpus has no label '{own.label}' to judge the model by.")
    if own.label is None and not positive_label(db, None)[0]:
        own = own._replace(label=_most_skewed_label(inquiry))
    table = errors(db, **own._asdict())
    for example in chain(*table.mistakes.values()):
        example["id"] = inquiry.anonymity.shown(example["id"])
    return table, ["errors", *own.options]


def _evidence(inquiry: Inquiry, row: Row, rate: str) -> Evidence | None:
    (table, command), group = _errors(inquiry), row["identity_group"]
    if not (total := row[errors_view.COUNTS[rate]]):
        return None
    quotes: list[Text] = [
        [
            span
            for place, (text, at) in enumerate(example["texts"].values())
            for span in (Span(" → " * bool(place)), *spans(marked(text, at, 130)))
        ]
        for example in table.mistakes[group, rate]
    ]
    what = errors_view.MISTAKES[rate]
    return Evidence(
        f"{group}/{rate}",
        f"{inquiry.nouns.get(group, group)}: {what}",
        [f"{len(quotes)} of the {counted(total, 'record')} that mention them and were {what}."],
        quotes,
        inquiry.command(*command, "--group", group, "--examples", total),
    )


def _most_skewed_label(inquiry: Inquiry) -> str:
    if skewed := [row["attribute"] for row in inquiry.skews.rows if row["kind"] == "label"]:
        return str(mode(skewed))
    labels = list(label_records(inquiry.db))
    if all(isinstance(label_key(label), float) for label in labels) and labels[3:]:
        raise NotApplicableError(
            "The labels are a scale, with no one class to flag. Ingest with --threshold, or name "
            "one: 'skewlens errors --label'."
        )
    # The commonest is often the harmless one.
    return labels[1]


def health(inquiry: Inquiry) -> Figure:
    caption = "The figures that 'skewlens check' can hold to limits, from one version to the next."
    with inquiry.figure("The corpus in a few numbers", caption) as figure:
        inquiry.require_time_for("check")
        table = check(inquiry.db)
        inquiry.require(figure, table, "check")
        figure.blocks += (b for b in check_view.view(table) if not isinstance(b, Heading))
    return figure
