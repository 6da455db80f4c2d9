"""skewlens rank"""

from functools import partial

from toolkit.core.table import Row, Table, grouped
from toolkit.features import marks
from toolkit.render.blocks import Beside, Grid, Heading, Key, Span, View
from toolkit.render.cells import significance_mark
from toolkit.render.columns import MARK, grid, name, number, prose

COUNTS_KEY = Key(
    "joint: the documents with both. sources: the same, with related texts counted once."
)


def view(table: Table, label: str | None = None) -> View:
    """Each term's fields side by side, or each field's measures."""
    if len(table.grouped("measure")) > 1:
        for (field, _), rows in table.grouped("field", "term").items():
            yield Heading(f"{marks.term_name(rows[0])} in {field}")
            yield from _measures(grouped(rows, "measure"))
    else:
        for rows in table.grouped("term").values():
            yield Heading(marks.term_name(rows[0]))
            yield Beside([ranking(words, label) for words in grouped(rows, "field").values()])
    if table.rows:
        measures, counting = ", ".join(table.grouped("measure")), table.rows[0]["counting"]
        yield Key(f"Ranked by {measures}. Counting: {counting}.")
        yield from (COUNTS_KEY, marks.MARK_KEY, *marks.keys(table.rows))


def ranking(rows: list[Row], label: str | None = None) -> Grid:
    """One term's words in one field, by one measure."""
    first = rows[0]
    return grid(
        rows,
        name("word", partial(marks.word, label=label)),
        number(first["measure"] if len(first["measure"]) <= 8 else "score", score),
        number("joint"),
        number("sources"),
        MARK,
        title=f"{first['field']}: {first['term_docs']:,} of {first['n_docs']:,}",
        holds=marks.holds,
    )


def in_brief(table: Table, terms: list[str], fields: list[str], top: int) -> View:
    """A line for each term, with its words run together as a paper sets them."""
    by_term, lists = table.grouped("term"), table.grouped("term", "field")

    def words(field: str, row: Row) -> str:
        listed = (
            f"{each['word']}{marks.few_sources(each)}{significance_mark(each['p_adjusted'])}"
            f"\u00a0({each['pmi']:.1f},\u00a0{each['joint']:,})"
            for each in lists.get((row["term"], field), [])[:top]
        )
        return ", ".join(listed) or "(too rare)"

    for start in range(0, len(fields), 2):
        columns = (prose(field, partial(words, field)) for field in fields[start : start + 2])
        yield grid([by_term[term][0] for term in terms], name("term", marks.term_name), *columns)
    yield Key("After each word: its PMI in bits, and the documents that hold both.")
    yield marks.MARK_KEY
    yield from marks.keys([row for row in table.rows if row["term"] in terms])


def score(row: Row) -> str:
    value = row["score"]
    return "" if value is None else f"{value:.{3 if abs(value) < 1 else 2 if value < 100 else 0}f}"


def _measures(by_measure: dict[str, list[Row]]) -> View:
    def marked(row: Row) -> list[Span]:
        return [marks.word(row), Span(significance_mark(row["p_adjusted"]))]

    yield Beside(
        [grid(rows, name(title, marked), number("", score)) for title, rows in by_measure.items()]
    )
    places = {measure: f"({place})" for place, measure in enumerate(by_measure, start=1)}
    yield grid(
        [rows[0] for rows in by_measure.values()],
        name("rank correlation", lambda row: f"{places[row['measure']]} {row['measure']}"),
        *(number(place, f"spearman_{measure}") for measure, place in places.items()),
    )
