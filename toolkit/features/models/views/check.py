"""skewlens check"""

from toolkit.core.table import Row, grouped
from toolkit.features.models.check import CAME, WENT, Check
from toolkit.features.models.check.limits import FLOORS, OF_GROUPS
from toolkit.features.models.check.measures import WHOLE
from toolkit.render.blocks import Heading, Key, Paragraph, View
from toolkit.render.columns import grid, interval, name, number, prose

SKEW_KEY = Key("skew: a typical log2 odds ratio, less chance. 0 is none; 1 is twice the odds.")
# With more, skews that may be chance are named and not given lines.
MOST_FAINT = 4
_KEYS = {
    "word_skew": SKEW_KEY,
    "baseline_gain": Key(
        "baseline_gain: accuracy from that field alone, above the majority class."
    ),
    "agreement": Key("agreement: Krippendorff's alpha."),
}


def view(result: Check, top: int = 10) -> View:
    by_measure = result.grouped("measure")
    rows = [row for row in result.rows if row["measure"] not in (CAME, WENT)]
    # A model has a row for every group, so only those that fail or are largest get a line.
    clear = [row for row in rows if row["measure"] in OF_GROUPS and (row["low"] or 0) > 0]
    largest = sorted(clear, key=lambda row: -row["low"])[:top]
    bounded = [row for row in rows if row["limit"] is not None]
    rows = [
        r for r in rows if r["measure"] not in OF_GROUPS or r["passed"] is False or r in largest
    ]
    hidden = sum(row["measure"] in OF_GROUPS for row in result.rows if row not in rows)
    faint = [] if result.against else list(filter(_may_be_chance, rows))
    faint = faint if len(faint) > MOST_FAINT else []
    rows = [row for row in rows if row not in faint]
    columns = [
        name("measure"),
        prose("subject", lambda row: "" if row["subject"] == WHOLE else row["subject"]),
        number("value", lambda row: _figure(row["value"])),
        interval("z.3f"),
    ]
    if result.against:
        columns.append(number("previous", lambda row: _figure(row["previous"])))
    if bounded:
        columns += [number("limit", _limit), name("", _outcome)]
    yield Heading("The corpus's health", f"against {result.against}" if result.against else "")
    yield grid(rows, *columns, holds=_stands_out if not bounded else lambda r: r["passed"] is False)
    yield from (key for measure, key in _KEYS.items() if measure in by_measure)
    if hidden:
        yield Key(
            f"The model's smaller or unclear gaps and shifts: {hidden}. --format csv has all."
        )
    yield from in_brief(faint, "No clear")
    if any("_skew" in row["measure"] and row["low"] == 0 for row in rows):
        yield Key("A skew whose interval starts at 0 may be chance.")
    if result.against:
        for measure, title, ratio in ((CAME, "came", "value"), (WENT, "went", "previous")):
            changed = by_measure.get(measure, [])
            shown = f", the first {top} (--format csv lists all)" if changed[top:] else ""
            yield Heading(f"Skews that {title}", f"{len(changed):,}{shown}")
            if changed:
                yield grid(changed[:top], prose("skew", "subject"), number("ratio", ratio, ".1f"))
        yield Key(
            "A skew also comes or goes with the amount of evidence. Judge by the sizes above."
        )
    if bounded:
        unmeasured = sum(row["value"] is None for row in result.failed)
        out = len(result.failed) - unmeasured
        counts = {"Out of bounds": out, "Could not be measured": unmeasured}
        failures = [f"{what}: {n} of {len(bounded)}." for what, n in counts.items() if n]
        yield Paragraph(" ".join(failures) or f"Within bounds: all {len(bounded)}.")


def in_brief(rows: list[Row], opening: str) -> View:
    for measure, each in grouped(rows, "measure").items():
        yield Key(f"{opening} {measure}: {', '.join(row['subject'] for row in each)}.")


def _may_be_chance(row: Row) -> bool:
    return bool("_skew" in row["measure"] and row["low"] == 0 and row["limit"] is None)


def _outcome(row: Row) -> str:
    return "" if row["passed"] is not False else "UNTESTED" if row["value"] is None else "OUT"


def _figure(value: float | None) -> str:
    return "" if value is None else format(value, "," if isinstance(value, int) else "z.3f")


def _limit(row: Row) -> str:
    if row["limit"] is None:
        return ""
    return f"{'≥' if row['measure'] in FLOORS else '≤'} {row['limit']:,.10g}"


def _stands_out(row: Row) -> bool:
    """A fault that is more than chance."""
    least = row["value"] if row["low"] is None else row["low"]
    return row["measure"] not in FLOORS and least is not None and least > 0
