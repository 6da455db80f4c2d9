"""skewlens errors"""

from collections.abc import Callable, Hashable

from toolkit.core.errors import some
from toolkit.core.table import Row
from toolkit.features.associations.views.examples import marked
from toolkit.features.models.errors import RATES, Errors
from toolkit.render.blocks import Facts, Grid, Heading, Key, Paragraph, Span, View
from toolkit.render.cells import significance_mark
from toolkit.render.columns import grid, interval, name, number
from toolkit.stats import SIGNIFICANCE

MISTAKES = {"fpr": "wrongly flagged", "fnr": "missed"}
COUNTS = {"fpr": "false_positives", "fnr": "false_negatives"}
_CLASSES = {"fpr": "negatives", "fnr": "positives"}


def view(
    result: Errors,
    group: str | None = None,
    top: int = 10,
    opens: Callable[[Row, str], Hashable] = lambda row, rate: None,
) -> View:
    """Each grid has every group whose gap holds, and the largest others up to `top` lines."""
    overall = result.overall
    auc = "" if overall["auc"] is None else f", AUC {overall['auc']:.3f}"
    model = overall["model"] or "the baseline"
    yield Heading(
        f"Mistakes of {model} on '{overall['label']}'", f"{overall['records']:,} records{auc}"
    )
    yield Paragraph(verdict(result))
    shown = {rate: _shown(result.rows, rate, top) for rate in RATES}
    for rate, rows in shown.items():
        if rows:
            yield rates(rows, rate, overall[rate], opens)
    groups = {row["identity_group"] for rows in shown.values() for row in rows}
    if groups:
        yield from _aucs_and_keys(result, [r for r in result.rows if r["identity_group"] in groups])
    worst = [(result.worst["identity_group"], result.worst["rate"])] if result.worst else []
    for who, rate in result.mistakes if group else worst:
        (row,) = result.grouped("identity_group")[who]
        yield Heading(f"{MISTAKES[rate].capitalize()}: {who}", f"{row[COUNTS[rate]]:,} in all")
        for each in result.mistakes[who, rate]:
            texts = {field: marked(text, at, 80) for field, (text, at) in each["texts"].items()}
            if len(texts) == 1:
                yield Facts({each["id"]: texts.popitem()[1]})
            else:
                yield Facts({"id": each["id"], **texts})


def _aucs_and_keys(result: Errors, listed: list[Row]) -> View:
    overall = result.overall
    if overall["auc"] is not None:
        yield grid(
            listed,
            name("group", "identity_group"),
            number("records"),
            number("positive", "label_rate", ".1%"),
            number("subgroup", "subgroup_auc"),
            number("BPSN", "bpsn_auc"),
            number("BNSP", "bnsp_auc"),
            title="AUCs, which need no threshold",
        )
        yield Key("Low BPSN: the group's negatives score high. Low BNSP: its positives score low.")
    yield Key("* ** *** Above everyone else's rate, at Holm-adjusted p of 0.05, 0.01, 0.001.")
    if hidden := sum(row["p_adjusted"] is not None for row in result.rows) - len(listed):
        yield Key(f"Smaller groups with no clear gap: {hidden}. --format csv lists every group.")


def verdict(result: Errors) -> str:
    tested = sum(row["p_adjusted"] is not None for row in result.rows)
    sentences = [
        f"Records are {MISTAKES[rate]} more often than others when they mention {some(held, 8)}."
        for rate in RATES
        if (held := [result.people[r["identity_group"]] for r in result.rows if _holds(r, rate)])
    ]
    if not tested:
        return "No group is large enough to test."
    return (
        " ".join(sentences)
        or f"No group's error rate is clearly above the rest's, of {tested} tested."
    )


def _holds(row: Row, rate: str) -> bool:
    p_adjusted = row[f"{rate}_p_adjusted"]
    return p_adjusted is not None and bool(p_adjusted <= SIGNIFICANCE)


def _shown(rows: list[Row], rate: str, top: int) -> list[Row]:
    held = [row for row in rows if _holds(row, rate)]
    rest = [row for row in rows if row[f"{rate}_p_adjusted"] is not None and row not in held]
    rest.sort(key=lambda row: -row[_CLASSES[rate]])
    return held + rest[: max(top - len(held), 0)]


def rates(
    rows: list[Row], rate: str, overall: float, opens: Callable[[Row, str], Hashable]
) -> Grid:
    return grid(
        rows,
        name("group", lambda row: Span(row["identity_group"], opens=opens(row, rate))),
        number(_CLASSES[rate]),
        number(MISTAKES[rate], rate, ".1%"),
        name("", lambda row: significance_mark(row[f"{rate}_p_adjusted"])),
        interval(".1%", f"{rate}_low", f"{rate}_high"),
        number("others", f"{rate}_others", ".1%"),
        title=f"False {_CLASSES['fnr' if rate == 'fpr' else 'fpr']}: {overall:.1%} in all",
        holds=lambda row: _holds(row, rate),
    )
