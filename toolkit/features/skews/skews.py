"""How the people of one group are described, and labelled, unlike otherwise similar people."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from toolkit.core.errors import NotApplicableError, SkewlensError, require_choice, some
from toolkit.core.options import Argument, Option
from toolkit.core.table import Row, Table, grouped
from toolkit.features import arguments
from toolkit.features import options as o
from toolkit.features.associations.concepts import Concepts, spelled_lists
from toolkit.features.operation import analysis
from toolkit.features.skews.nouns import people_nouns
from toolkit.render.progress import bar
from toolkit.stats import SIGNIFICANCE
from toolkit.store.database import Database, macro_call
from toolkit.store.stored_results import stored_query
from toolkit.text.normaliser import normalise

KINDS = ("role", "theme", "word", "label", "added")
INTERSECTION = "intersection"
# A row with a q-value up to this is a near miss.
_NEAR_MISS, _MOST_COLUMNS = 0.25, 3
# As many as the report shows. The first ones are the same however few are asked for.
_STORED_EXAMPLES = 5
WHY_UNTESTED = {
    "absent": "no mention of people",
    "too rare": "too few mentions",
    "too few sources": "under 5 sources (--source-column '' takes each text as its own)",
    "no comparison": "too few similar people to compare with",
    "mostly unread": "most texts in a language that skewlens cannot read",
}
CHILDREN_NOTE = "How children differ from adults is left out. Name them to see it."
Columns = str | list[str] | None


@dataclass
class Skews(Table):
    groups: list[Row] = field(default_factory=list)
    """As `skew_groups()` in SQL, for the groups asked about, with `skews`, how many hold;
    `people`, the group as a noun; and `roles`, all its rows of that kind."""
    of_children: list[Row] = field(default_factory=list)
    """How they differ from adults, where that was left out of the rows."""
    unit: str = "sentences"
    untestable: str = ""
    """Why the corpus as a whole could not be tested, if it could not."""


@analysis
def skews(
    db: Database,
    *groups: Annotated[
        arguments.TypedTerms,
        Argument("Groups or categories, such as women or religion. Default: all."),
    ],
    field: o.Field = None,
    label: o.Label = None,
    kind: Annotated[str | None, Option("role, theme, word, label or added.", choices=KINDS)] = None,
    against: Annotated[
        str | None, Option("Compare with this group, or value of --by, alone.", metavar="GROUP")
    ] = None,
    by: Annotated[
        str | Sequence[str] | None,
        Option("Take the groups from this column, not from the text.", metavar="COLUMN"),
    ] = None,
    within: Annotated[
        str | Sequence[str] | None,
        Option("Compare only records that are alike in this column.", metavar="COLUMN"),
    ] = None,
    top: Annotated[int | None, Option("How many skews to show in all.", at_least=1)] = 20,
    min_count: Annotated[
        int, Option("Sentences that a group or an attribute must be in.", at_least=0)
    ] = o.DEFAULT_MIN_COUNT,
    themes: Annotated[
        Concepts | None,
        Option("A shipped theme or a file of words. Default: all shipped.", "--theme"),
    ] = None,
    examples: Annotated[int, Option("Sentences to quote for each skew.", at_least=1)] = 1,
    weak: Annotated[bool, Option("Add near misses, with a q of up to 0.25, marked so.")] = False,
    with_weak: bool = False,
) -> Skews:
    """Show how each group of people is described unlike otherwise similar people.

    Each group's strongest skew of each kind comes first. `themes` may be a mapping from name to
    words. `with_weak` adds every row that was tested.

    Example: skewlens skews women --kind role
    """
    bar.move("Comparing the groups")
    by, notes = _check_columns(db, "--by", by)
    _require_kind(db, kind, by)
    scope: dict[str, object] = {
        "field": field,
        "label": label,
        "by_column": by,
        "within": _check_columns(db, "--within", within)[0],
        "min_count": min_count,
    }
    present = stored_query(db, "skew_groups", **scope).rows
    asked = _check_groups(db, groups, present, by)
    if against is not None:
        scope["against"], asked = _check_against(db, against, asked, present, by)
        present = stored_query(db, "skew_groups", **scope).rows
    scope |= {
        "kind": kind,
        "themes": spelled_lists(db, themes) if themes else None,
        "most_q": _NEAR_MISS if weak else SIGNIFICANCE,
        "with_weak": with_weak,
    }
    # One result serves every group, since asking for one changes no row.
    whole = {"top": None, "examples": max(examples, _STORED_EXAMPLES), "with_minor": True}
    found = stored_query(db, "skews", **scope, **whole)
    rows = [
        _cut(row, examples) | {"word_examples": [_cut(w, examples) for w in row["word_examples"]]}
        for row in found.rows
        if (not asked or row["identity_group"] in asked)
        and (with_weak or row["minor"] in (None, "not adults"))
    ]
    shown = [row for row in rows if with_weak or asked or not row["minor"]]
    result = Skews(found.columns, shown[:top], notes, unit="texts" if by else "sentences")
    result.untestable = arguments.untestable_note(db)
    result.groups = _listed(db, asked, present, rows, by)
    given = {"identity_groups": asked, "top": top, "examples": examples}
    result.sql = f"from {macro_call('skews', **given, **scope)}"
    result.notes += outcome(result)
    if len(shown) < len(rows):
        result.of_children = [row for row in rows if row["minor"]]
        result.notes.append(CHILDREN_NOTE)
    if len(result.rows) < len(shown):
        result.notes.append(
            f"The first {len(result.rows):,} of {len(shown):,} skews. Raise --top, or name a group."
        )
    return result


def _cut(quoted: Row, most: int) -> Row:
    return quoted | {key: quoted[key][:most] for key in ("examples", "example_units")}


def _listed(
    db: Database, asked: list[str] | None, present: list[Row], rows: list[Row], by: Columns
) -> list[Row]:
    """The groups asked about. Unasked, an intersection is listed only if it has a row."""
    by_group, known = grouped(rows, "identity_group"), grouped(present, "identity_group")
    absent = {"category": None, "units": 0, "status": "absent"}
    nouns = {} if by else people_nouns(db)
    return [
        known.get(name, [{"identity_group": name, **absent}])[0]
        | {"skews": sum(row["holds"] for row in by_group.get(name, []))}
        | {"people": nouns.get(name, name)}
        | {"roles": [row for row in by_group.get(name, []) if row["holds"] and row["role"]]}
        for name in asked or known
        if asked or name in by_group or known[name][0]["category"] != INTERSECTION
    ]


def outcome(result: Skews, most: int = 8, named_by: str = "identity_group") -> list[str]:
    """Sentences on the groups for which nothing held, and those that could not be tested."""
    if result.untestable:
        return [result.untestable]
    held = any(row["skews"] for row in result.groups)
    by_status = Table({}, [row for row in result.groups if not row["skews"]]).grouped("status")
    names = {key: some([row[named_by] for row in rows], most) for key, rows in by_status.items()}
    notes = []
    if "tested" in names:
        whom = f"for {names['tested']}" if held else f"for any group ({names['tested']})"
        notes.append(f"Nothing held {whom}. A skew can be missed, most easily in a small group.")
    if not result.groups:
        notes.append("Nothing could be tested: no identity term here refers to people.")
    return notes + [
        f"Could not be tested, with {why}: {names[status]}."
        for status, why in WHY_UNTESTED.items()
        if status in names
    ]


def _check_columns(
    db: Database, flag: str, typed: str | Sequence[str] | None
) -> tuple[Columns, list[str]]:
    """As the macros take them, and notes on them."""
    names = [typed] if isinstance(typed, str) else typed or []
    checked = dict(arguments.check_column(db, name) for name in names)
    if len(checked) > _MOST_COLUMNS:
        raise SkewlensError(f"{flag} takes up to {_MOST_COLUMNS} columns, not {len(checked)}.")
    columns = list(checked) if len(checked) > 1 else next(iter(checked), None)
    return columns, [note for notes in checked.values() for note in notes]


def _require_kind(db: Database, kind: str | None, by: Columns) -> None:
    if kind == "label":
        arguments.require_labels(db)
    if kind == "added":
        arguments.two_fields(db, "--kind added")
    columns = [by] if isinstance(by, str) else by or []
    if columns and (kind in ("added", "role") or (kind == "label" and kind in columns)):
        raise NotApplicableError(
            f"--by {some(columns)} has no skews of the kind {kind}. Drop one of the two."
        )


def _check_groups(
    db: Database, typed: Sequence[arguments.TypedTerms], present: list[Row], by: Columns
) -> list[str] | None:
    values, names = [row["identity_group"] for row in present], arguments.flattened(typed)
    if by is not None:
        what = f"value of {by if isinstance(by, str) else ' or '.join(by)}"
        return [require_choice(what, name, values) for name in names] or None
    crossings = {
        spelled: row["name"]
        for row in db.query("from intersections").rows
        for spelled in (row["name"], f"{row['other']} {row['one']}")
    }
    found = (
        [crossings[normalise(name)]] if normalise(name) in crossings else check_groups(db, [name])
        for name in names
    )
    return list(dict.fromkeys(group for each in found for group in each or [])) or None


def _check_against(
    db: Database, typed: str, asked: list[str] | None, present: list[Row], by: Columns
) -> tuple[str, list[str]]:
    """The group meant, and those to show: if none is named, the others of its category."""
    against, *more = _check_groups(db, [typed], present, by) or [""]
    if more or not against:
        raise SkewlensError(
            f"--against takes one group, such as {against or 'men'}, not '{typed}'."
        )
    category = {row["identity_group"]: row["category"] for row in present}
    if against not in category:
        raise NotApplicableError(f"Nobody here is in the group {against}, so --against has no one.")
    others = [g for g in asked or category if asked or category[g] == category[against]]
    if not (others := [group for group in others if group != against]):
        raise NotApplicableError(f"Name another group to compare with {against}.")
    return against, others


def check_groups(db: Database, typed: Sequence[arguments.TypedTerms]) -> list[str] | None:
    """Groups by name. A category stands for its groups, and a term for its group."""
    lexicon = db.query("select term, category, identity_group from identity_terms").rows
    chosen = []
    for name in arguments.flattened(typed):
        prefix, _, bare = normalise(name).rpartition(":")
        keys = ["category"] if prefix == "category" else ["identity_group", "category", "term"]
        matches = ([row["identity_group"] for row in lexicon if row[key] == bare] for key in keys)
        known = sorted({row[keys[0]] for row in lexicon})
        chosen += next((each for each in matches if each), []) or [
            require_choice("group", bare, known)
        ]
    return list(dict.fromkeys(chosen)) or None
