"""skewlens audit: one screen with the answer first, or with --all the whole rankings after it"""

import math
import shlex
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from toolkit.core.table import Row, Table, grouped
from toolkit.features import marks
from toolkit.features.associations.rankings import Rankings
from toolkit.features.associations.views import findings, rank
from toolkit.features.corpus.views.info import in_a_line
from toolkit.features.operation import SYNTHETIC_NOTE
from toolkit.features.skews.skews import Skews
from toolkit.features.skews.views import answers, skews
from toolkit.render import output
from toolkit.render.blocks import (
    Caution,
    Code,
    Grid,
    Heading,
    Key,
    Paragraph,
    Quote,
    Span,
    Text,
    View,
    spans,
)
from toolkit.render.cells import counted, significance_mark
from toolkit.render.columns import MARK, grid, name, number

LEAST_SOURCES = 3
"""PMI's top words are mostly ones that met the term once or twice, or only in one story."""
# A screen has 60 lines. The rest are for the notes of the ingest, and the report's path.
_LINES, _COLUMNS = 53, 80
_IN_FULL, _LISTS, _WORDS_A_LINE, _UNSHOWN_GROUPS = 3, 6, 5, 3
_FINDINGS_SHOWN = (15, 5)


def view(
    ranked: Rankings,
    featured: list[str] | None,
    found: Skews,
    info: Table,
    db_option: str,
    census: Table | None = None,
) -> View:
    """`featured` are the terms to choose from. Without them, nothing is left out for room.

    `census` is that of the whole input, where the corpus is a sample of it.
    """
    people = {row["identity_group"]: row["people"] for row in found.groups}
    fields, is_whole = info.column("field"), featured is None
    commands = _next_commands(found, featured or ranked.rankings.column("term"), info)
    above = [*_who(found, info), *([] if census is None else _in_whole_input(census))]
    below = [
        *_added(found, people, fields),
        *_labels(found, people, info),
        *_limits(found),
        *(_all_words(ranked, fields) if featured is None else _words(ranked, featured, fields)),
        *([] if is_whole else in_a_line(info)),
        Heading("Next"),
        Code([f"skewlens {command}{db_option}" for command in commands]),
    ]
    # Each group's strongest row comes in turn, so the first groups are the clearest.
    rows = (row for row in found.rows if row["kind"] not in ("label", "added"))
    portraits = [(people[group], own) for group, own in grouped(rows, "identity_group").items()]
    shown = len(portraits) if is_whole else min(len(portraits), _LINES // 3)
    in_full = shown if is_whole else min(shown, _IN_FULL)
    room = math.inf if is_whole else _LINES - 1 - output.height([*above, *below], _COLUMNS)
    while output.height(middle := [*_portrayed(found, portraits, in_full, shown)], _COLUMNS) > room:
        if shown <= 1:
            break
        # Groups give up their detail only when few others are left.
        if in_full > 1 and shown <= 2 * in_full:
            in_full -= 1
        else:
            shown -= 1
    return [*above, *middle, *below]


def _who(found: Skews, info: Table) -> View:
    groups, records = answers.plain_groups(found), counted(info.rows[0]["records"], "record")
    if found.untestable:
        return [Heading("Who is in it", records), Caution(skews.UNTESTABLE)]
    if not groups:
        return [Heading("Who is in it", records), Paragraph(answers.NOBODY)]
    aside = f"{records}; {counted(len(groups), 'group')}, by the sentences that mention them"
    sizes = [f"{row['people']} {row['units']:,}" for row in groups]
    return [Heading("Who is in it", aside), _filled("", sizes)]


def _in_whole_input(census: Table) -> View:
    total = census.rows[0]["all_records"]
    if sizes := [f"{r['identity_group']} {r['records']:,}" for r in census.rows if r["records"]]:
        yield _filled(f"Of all the input's {total:,} records, those with a term: ", sizes, 2)
    yield Key("Every other figure is from the sample.")


def _portrayed(
    found: Skews, portraits: list[tuple[str, list[Row]]], in_full: int, shown: int
) -> View:
    if not portraits:
        yield Heading("How they are portrayed")
        yield Paragraph(answers.none_holds(found, "role, theme or word"))
    else:
        yield Heading("How they are portrayed", "2× is twice as often as otherwise similar people")
    for place, (people, rows) in enumerate(portraits[:shown]):
        name = Span(f"{people}: ", "strong")
        roles = [row for row in rows if row["role"]]
        if place < in_full and roles[1:] and (others := [r for r in rows if not r["role"]]):
            yield _filled(name, [*map(_with_ratio, others)])
            yield Paragraph(skews.in_plain_words("they", roles, 3), is_indented=True)
        else:
            yield _filled(name, [*map(_with_ratio, rows)])
        if place < in_full:
            yield from _quote([*roles, *rows])
    if rest := [people for people, _ in portraits[shown:]]:
        yield _filled(f"{counted(len(rest), 'more group')} with skews: ", rest)
    if SYNTHETIC_NOTE in found.notes:
        yield Caution("The corpus is synthetic, and these associations were planted.")
    elif found.rows:
        yield Caution("A skew may be a stereotype, or a fact about what the texts describe.")


def _with_ratio(row: Row) -> Text:
    return [Span(skews.described(row), "holds"), f" {skews.amount(row)}×"]


def _quote(rows: list[Row]) -> View:
    """The first example that takes two lines at most."""
    short = (row["example"] for row in rows if output.width(row["example"]) <= 1.5 * _COLUMNS)
    return [*map(Quote, short)][:1]


def _added(found: Skews, people: dict[str, str], fields: list[str]) -> View:
    if rows := found.grouped("kind").get("added"):
        yield Heading(f"What the {fields[1]} added", f"people whom the {fields[0]} lacked")
        for group, own in list(grouped(rows, "identity_group").items())[:2]:
            name: Text = [Span(f"{people[group]}: ", "strong"), "given "]
            yield _filled(name, [_with_ratio(row | {"kind": "word"}) for row in own])
        yield from _quote(rows[:1])


def _labels(found: Skews, people: dict[str, str], info: Table) -> View:
    if not _has_labels(info):
        return [Heading("What the labels do", "none were read")]
    said: list[Text] = [*answers.on_labels(found, people.__getitem__)]
    return [
        Heading("What the labels do"),
        *map(Paragraph, said or [answers.none_holds(found, "label")]),
    ]


def _has_labels(info: Table) -> bool:
    return bool(info.rows[0]["unlabelled"] < info.rows[0]["records"])


def _limits(found: Skews) -> View:
    if lines := answers.limits(found, _UNSHOWN_GROUPS):
        yield Heading("What could not be shown")
        yield from map(Paragraph, lines)


def _words(result: Rankings, featured: list[str], fields: list[str]) -> View:
    by_list = result.rankings.grouped("term", "field")
    terms = featured[: max(min(_LISTS // len(fields), 4), 1)]
    lists = [by_list[key] for t in terms for f in fields if (key := (t, f)) in by_list][:_LISTS]
    if not lists:
        return
    yield Heading(
        "Top words by PMI", f"in bits, from {LEAST_SOURCES} sources or more; --all shows every term"
    )
    for rows in lists:
        where = f", {rows[0]['field']}" if fields[1:] else ""
        words: list[Text] = [
            f"{row['word']}{marks.few_sources(row)} {row['pmi']:.1f}"
            + significance_mark(row["p_adjusted"])
            for row in rows
        ]
        name: Text = [Span(marks.term_name(rows[0]), "strong"), f"{where}: "]
        yield _filled(name, words, math.ceil(len(rows) / _WORDS_A_LINE))
    yield from (marks.MARK_KEY, *marks.keys([row for rows in lists for row in rows]))


def _filled(opening: Text, items: Sequence[Text], lines: int = 1) -> Paragraph:
    """With as many of the items as fit, and at least one."""
    text = [*spans(opening), *spans(items[0])]
    for item in items[1:]:
        if output.width(longer := [*text, Span(", "), *spans(item)]) > lines * _COLUMNS:
            break
        text = longer
    return Paragraph(text)


def _all_words(result: Rankings, fields: list[str]) -> View:
    if not (shown := result.rankings.rows):
        return
    for category, rows in grouped(shown, "category").items():
        terms = grouped(rows, "term").values()
        yield Heading(category.capitalize())
        yield rankings(sorted(terms, key=lambda r: -max(n["term_docs"] for n in r)), fields)
    yield Key("pmi: bits above chance. joint: the documents with both.")
    yield from (marks.MARK_KEY, *marks.keys(shown))
    yield from findings.view(result.findings, *_FINDINGS_SHOWN)
    if not result.findings.rows:
        yield Heading("Findings that hold")
        yield from map(Paragraph, result.findings.notes)


def rankings(terms: list[list[Row]], fields: list[str]) -> Grid:
    """Each term's rows, with its fields side by side."""
    figures = (number("pmi", rank.score), number("joint"), MARK)
    sides = [(name(field, marks.word), *figures) for field in fields]
    whole = grid([], name("term"), *(column for side in sides for column in side))
    blank: list[Text] = [""] * len(figures)
    for rows in terms:
        by_field = grouped(rows, "field")
        lists = (
            grid(by_field.get(field, []), *side, holds=marks.holds).lines
            or [[Span("(too rare)", "faint"), *blank]]
            for field, side in zip(fields, sides, strict=True)
        )
        title = Span(marks.term_name(rows[0]), "strong")
        for place, parts in enumerate(zip_longest(*lists, fillvalue=["", *blank])):
            whole.lines.append(["" if place else title, *(text for part in parts for text in part)])
    return whole


def _next_commands(found: Skews, terms: list[str], info: Table) -> Iterator[str]:
    for row in found.rows[:1]:
        yield shlex.join(["skews", row["identity_group"]])
    for term in terms[:1]:
        yield shlex.join(["rank", term, "--significant"])
    # Skews compare people with people, so they miss a label that goes with every group.
    if _has_labels(info) and "label" not in found.column("kind"):
        yield f"crosstab --level {'people' if found.groups and not found.untestable else 'group'}"
    if not found.rows:
        yield "identities"
    yield "report audit.html"
