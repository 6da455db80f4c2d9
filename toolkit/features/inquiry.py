"""One report's questions to one corpus: what was asked for, and how each answer is traced."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar, cast

from toolkit.core.errors import NotApplicableError, SkewlensError, require_choice
from toolkit.core.table import Row, Table
from toolkit.features.anonymity import Anonymity
from toolkit.features.arguments import check_column, field_names, spell_terms
from toolkit.features.associations.fragments import overlap_warning
from toolkit.features.associations.rankings import Rankings, count_and_rank, featured_terms
from toolkit.features.associations.views import findings
from toolkit.features.corpus import identities, info
from toolkit.features.labels.crosstab import crosstab
from toolkit.features.operation import SYNTHETIC_NOTE, sample_notes
from toolkit.features.options import DEFAULT_MIN_COUNT
from toolkit.features.own_model import OwnModel
from toolkit.features.shortfalls import shortfall_notes
from toolkit.features.skews.highlights import add_marks
from toolkit.features.skews.nouns import people_nouns
from toolkit.features.skews.skews import CHILDREN_NOTE, INTERSECTION, Skews, outcome, skews
from toolkit.features.skews.views.answers import plain_groups
from toolkit.render.figures import Figure
from toolkit.render.progress import bar
from toolkit.store.database import Database, macro_call
from toolkit.store.languages import unread_notes
from toolkit.store.sources import RELATED

SLOW_ANALYSES = (
    *("artifacts", "baseline", "check", "cross", "effects", "errors"),
    *("labels", "multiverse", "positions", "shift", "topics"),
)
# Up to these sizes, the slow analyses take seconds and so run unasked.
SMALL_RECORDS, SMALL_TOKENS = 100_000, 1_500_000
MOST_LABELS = 8
SENTENCES = 5
_RANKED_WORDS = 10
_NO_MODEL = OwnModel()
T = TypeVar("T")


class Inquiry:
    """Lives within one session of the file."""

    def __init__(
        self,
        db: Database,
        terms: str | Sequence[str] = (),
        compare: Sequence[str | Sequence[str]] = (),
        include: str | Sequence[str] = (),
        by: str | None = None,
        within: str | None = None,
        min_count: int = DEFAULT_MIN_COUNT,
        measures: Sequence[str] = ("pmi",),
        model: OwnModel = _NO_MODEL,
    ) -> None:
        self.model, self._results = model, dict[object, Any]()
        self.db, self.min_count = db, min_count
        self.terms = spell_terms(db, [terms] if isinstance(terms, str) else terms)
        pairs = [compare] if isinstance(compare, str) else compare
        self.compare = [self._two_terms(_split(sides)) for sides in pairs]
        self.by, self.within = (None if c is None else check_column(db, c)[0] for c in (by, within))
        self.anonymity = Anonymity(db)
        if self.by:
            self.anonymity.require_no_writers(self.by)
        include = _split(include)
        self.include = {require_choice("analysis", n, [*SLOW_ANALYSES, "all"]) for n in include}
        self.settings = db.settings()
        self.synthetic = self.settings["synthetic"] == "true"
        self.sample_notes = sample_notes(db)
        self.tags = ["synthetic"] * self.synthetic + ["sample"] * bool(self.sample_notes)
        """For each heading and chart, since one may be seen without the rest."""
        self.has_text = not self.settings.get("no_text")
        self.fields = field_names(db)
        self.info = info.info(db)
        self.sources = info.sources(db)
        for number, row in enumerate(self.sources.rows, 1):
            row["name"] = self.anonymity.source_file(row["name"], f"file {number}")
        self.datasets = [
            self.anonymity.shown(pinned, "/".join(pinned.split("/")[:5]))
            for pinned in self.settings.get("hub", "").split()
        ]
        """Those from the Hub, each by an address that holds its commit."""
        with db.session() as connection:
            self.unread = unread_notes(connection)
        self.label_counts = info.labels(db)
        self.notes: list[str] = []
        """For whoever runs the command."""
        self.left_out: set[str] = set()
        self.measures = measures

    @property
    def name(self) -> str:
        datasets = [re.sub(r"^hf://datasets/|@\w+", "", pinned) for pinned in self.datasets]
        names = datasets or self.sources.column("name")
        more = f" and {len(names) - 1} more" if len(names) > 1 else ""
        unsaid = self.synthetic and "synthetic" not in names[0]
        return f"{names[0]}{more}{' (synthetic)' * unsaid}"

    @property
    def tagged(self) -> str:
        """The `tags`, to follow a title."""
        return f" ({', '.join(self.tags)})" if self.tags else ""

    @cached_property
    def labels(self) -> list[str]:
        """The labels that get a view of their own: the commonest, in their usual order."""
        rows = [row for row in self.label_counts.rows if row["label"] is not None]
        commonest = sorted(rows, key=lambda row: -row["records"])[:MOST_LABELS]
        return [row["label"] for row in rows if row in commonest] if len(rows) > 1 else []

    @property
    def label_notes(self) -> list[str]:
        total = sum(label is not None for label in self.label_counts.column("label"))
        return [f"Shown: the {MOST_LABELS} commonest of {total:,} labels."] * (total > MOST_LABELS)

    @cached_property
    def skews(self) -> Skews:
        """All that hold, with their sentences marked."""
        if not self.has_text:
            return Skews({}, [])
        table = skews(
            self.db,
            by=self.by,
            within=self.within,
            top=None,
            min_count=self.min_count,
            examples=SENTENCES,
        )
        add_marks(self.db, table.rows + table.of_children)
        return table

    @property
    def paged_skews(self) -> list[Row]:
        """Those on the groups' pages: also how children differ from adults."""
        return self.skews.rows + self.skews.of_children

    @cached_property
    def groups(self) -> list[Row]:
        """Each has a page. The largest comes first."""
        return plain_groups(self.skews)

    @cached_property
    def intersections(self) -> dict[str, list[str]]:
        """The two groups of each."""
        rows = [] if self.by else self.db.query("from intersections").rows
        return {row["name"]: [row["one"], row["other"]] for row in rows}

    @cached_property
    def nouns(self) -> dict[str, str]:
        return people_nouns(self.db)

    def skews_command(self, *arguments: object, rows: int) -> list[object]:
        """The command that gives this many of the report's skews."""
        columns = {"--by": self.by, "--within": self.within}
        given = [part for option in columns.items() if option[1] for part in option]
        return ["skews", *arguments, *given, "--top", max(rows, 1), *self.threshold]

    @property
    def groups_command(self) -> str:
        """The one that gives `groups`."""
        scope = {"by_column": self.by, "within": self.within, "min_count": self.min_count}
        call = macro_call("skew_groups", **scope)
        return self.command("sql", f"from {call} where category != $${INTERSECTION}$$")

    @cached_property
    def identities(self) -> Table:
        if not self.has_text:
            return Table({}, [])
        return identities.identities(self.db, min_count=self.min_count)

    @cached_property
    def crosstab(self) -> Table:
        """Groups against labels."""
        return crosstab(self.db, level=self.crosstab_level)

    @cached_property
    def crosstab_level(self) -> str:
        """A group is its people, as on its page. Where they cannot be found, it is its terms."""
        has_people = self.db.values("from cast_groups limit 1") and not self.skews.untestable
        return "people" if has_people else "group"

    @cached_property
    def group_terms(self) -> dict[str, list[Row]]:
        """The lexicon's rows, by group."""
        return self.db.query("from identity_terms").grouped("identity_group")

    @cached_property
    def lexicon(self) -> dict[str, list[Row]]:
        """Each identity term's rows, one for each field; the most frequent term first."""
        by_term = self.identities.grouped("term").items()
        listed = [item for item in by_term if item[1][0]["identity_group"] is not None]
        return dict(sorted(listed, key=lambda item: -sum(row["docs"] for row in item[1])))

    @cached_property
    def audits(self) -> dict[str | None, Rankings]:
        """By label; None stands for the whole corpus."""
        by_label = self.labels and self.has_time_for("labels")
        labels, audits = [None, *(self.labels if by_label else [])], {}
        for done, label in enumerate(labels):
            bar.move("Ranking", done, len(labels))
            audits[label] = count_and_rank(
                self.db,
                top=_RANKED_WORDS,
                min_count=self.min_count,
                label=label,
                measures=self.measures,
                more_terms=self.terms,
            )
        return audits

    def strongest(self, label: str | None = None) -> list[Row]:
        """The findings that are not set apart."""
        return findings.lists(self.audits[label].findings).get(findings.MAIN, [])

    @cached_property
    def featured(self) -> list[str]:
        """The user's terms, or else those that `audit` features."""
        rankings = self.audits[None].rankings
        asked = [term for term in self.terms if term in rankings.column("term")]
        return asked if self.terms else featured_terms(self.db, rankings)

    @cached_property
    def shortfalls(self) -> list[str]:
        """Why some of the user's terms have no ranking."""
        answered = set(self.audits[None].rankings.grouped("field", "term"))
        notes = shortfall_notes(self.db, self.terms, answered, min_count=self.min_count)
        self.notes += notes
        return notes

    @cached_property
    def overlap(self) -> str:
        warnings = overlap_warning(self.db, self.audits[None].findings)
        self.notes += warnings
        return "".join(warnings)

    @property
    def related(self) -> list[str]:
        """Which records were found to share a source. The report says it once."""
        return [note for note in self.skews.notes if note.startswith(RELATED)]

    @property
    def cautions(self) -> list[str]:
        """Those that bear on every figure."""
        said = {SYNTHETIC_NOTE, CHILDREN_NOTE, *self.related, *outcome(self.skews)}
        notes = self.info.notes + [note for note in self.skews.notes if note not in said]
        notes = [note for note in dict.fromkeys(notes) if note != SYNTHETIC_NOTE]
        return notes + ["The corpus has labels but no texts."] * (not self.has_text)

    @cached_property
    def is_small(self) -> bool:
        (tokens,) = self.db.values("select count(*) from tokens")
        return bool(self.info.rows[0]["records"] <= SMALL_RECORDS and tokens <= SMALL_TOKENS)

    def once(self, analysis: Callable[..., T], *arguments: object, **options: object) -> T:
        """For a slow analysis that several figures show, with the same options each time."""
        if analysis not in self._results:
            try:
                self._results[analysis] = analysis(self.db, *arguments, **options)
            except NotApplicableError as error:
                self._results[analysis] = error
        if isinstance(result := self._results[analysis], NotApplicableError):
            raise result
        return cast(T, result)

    def has_time_for(self, name: str) -> bool:
        if not self.is_small and not self.include & {name, "all"}:
            self.left_out.add(name)
        return name not in self.left_out

    def require_time_for(self, name: str) -> None:
        if not self.has_time_for(name):
            raise NotApplicableError(
                f"Left out, since it is slow on a corpus of this size. Add --with {name}, or "
                "--with all, to 'skewlens report'."
            )

    @property
    def threshold(self) -> list[str]:
        """The option that gives a command this report's threshold."""
        usual = self.min_count == DEFAULT_MIN_COUNT
        return [] if usual else ["--min-count", str(self.min_count)]

    def command(self, *arguments: object) -> str:
        name = self.anonymity.shown(self.db.path.name, "corpus.duckdb")
        where = [] if name == "skewlens.duckdb" else ["--db", name]
        return shlex.join(["skewlens", *map(str, arguments), *where])

    @contextmanager
    def figure(self, title: str, caption: str = "") -> Iterator[Figure]:
        """A figure to fill in. If its analysis does not apply, it says why instead."""
        bar.move(title)
        figure = Figure(title, caption)
        try:
            yield figure
        except NotApplicableError as error:
            figure.absent = str(error)

    def cite(self, figure: Figure, table: Table, *command: object) -> Table:
        """Record in the figure where the table came from, and what its reader should know."""
        figure.commands += [self.command(*command)] if command else []
        figure.queries += [f"{table.sql};"] if table.sql else []
        # The report as a whole says that a corpus is synthetic, a sample, or partly unread.
        known = {*figure.notes, SYNTHETIC_NOTE, *self.sample_notes, *self.unread}
        figure.notes += [n for n in table.notes if n not in known and not n.startswith(RELATED)]
        return table

    def require(self, figure: Figure, table: Table, *command: object) -> Table:
        """As `cite`. If the table has no rows, its notes say why the figure is absent."""
        if not self.cite(figure, table, *command).rows:
            raise NotApplicableError(" ".join(figure.notes) or "There is nothing to show.")
        return table

    def _two_terms(self, sides: Sequence[str]) -> list[str]:
        terms = spell_terms(self.db, sides)
        if len(terms) != 2:
            raise SkewlensError(
                "--compare takes two different terms with a comma between them, such as man,woman."
            )
        return terms


def _split(given: str | Sequence[str]) -> list[str]:
    return given.split(",") if isinstance(given, str) else list(given)
