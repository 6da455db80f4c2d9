"""A cast is the kind of people in a sentence, a text or one person. Skews compare like casts."""

from collections.abc import Collection, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
import polars as pl

from toolkit.languages.english.group_names import in_word_order
from toolkit.pipeline.people.numbering import distinct_sets
from toolkit.text.lexicon import IdentityTerm

_MOST_PEOPLE = 3
_FEWEST_USES, _MOST_NOUNS = 20, 1000


class Cast(NamedTuple):
    noun: str | None
    """The first person's noun, in a form that both genders share."""
    people: int
    noun_use: int
    is_lopsided: bool
    has_speaker: bool
    genders: tuple[str, ...] = ()
    identity_groups: tuple[str, ...] = ()
    intersections: tuple[str, ...] = ()


class Persons(NamedTuple):
    """Each array has a place for each appearance of a person, ordered by whatever owns it."""

    groups: np.ndarray
    """As `Casts.group_sets` numbers them."""
    noun: np.ndarray
    """As `Casts.nouns` numbers them."""
    noun_use: np.ndarray
    is_counted: np.ndarray
    """False for I, we and you."""
    is_lopsided: np.ndarray
    """Whether all that could give their gender is a noun that shows only one."""


class Casts:
    """Numbers each distinct cast, across batches."""

    def __init__(self, lexicon: Mapping[str, IdentityTerm]) -> None:
        self.category = {entry.identity_group: entry.category for entry in lexicon.values()}
        self.groups = sorted(self.category)
        self._rivals = {
            entry.identity_group
            for entry in lexicon.values()
            if (other := lexicon.get(entry.counterpart or ""))
            and other.identity_group != entry.identity_group
        }
        self._sets: dict[tuple[int, ...], int] = {(): 0}
        self._nouns: dict[str | None, int] = {None: 0}
        self._casts: dict[Cast, int] = {}
        self._by_parts: dict[tuple[object, ...], int] = {}
        self._uses = np.zeros(0, np.int64)
        self._intersections: dict[str, tuple[str, str]] = {}

    def nouns(self, spelled: list[str | None]) -> np.ndarray:
        return np.array([self._nouns.setdefault(noun, len(self._nouns)) for noun in spelled], int)

    def group_sets(self, owner: np.ndarray, group: np.ndarray, owners: int) -> np.ndarray:
        """For each owner, a number for its set of groups, which are places in `groups`."""
        sets, which = distinct_sets(owner, group, owners)
        return np.take([self._sets.setdefault(each, len(self._sets)) for each in sets], which)

    def have_gender(self, group_sets: np.ndarray) -> np.ndarray:
        gendered = [any(self.groups[g] in self._rivals for g in each) for each in self._sets]
        return np.asarray(np.array(gendered)[group_sets])

    def of(self, owner: np.ndarray, persons: Persons) -> np.ndarray:
        """The cast of each owner. `owner` rises from 0 with no gaps."""
        if not len(owner):
            return owner
        starts = np.flatnonzero(np.diff(owner, prepend=-1))
        with_groups = persons.groups != 0
        sets, which = distinct_sets(owner[with_groups], persons.groups[with_groups], len(starts))
        people = np.add.reduceat(persons.is_counted.astype(int), starts).clip(max=_MOST_PEOPLE)
        noun_use = np.maximum.reduceat(persons.noun_use, starts)
        places = np.where(persons.is_counted, np.arange(len(owner)), len(owner))
        noun = np.append(persons.noun, 0)[np.minimum.reduceat(places, starts)]
        is_lopsided = np.logical_or.reduceat(persons.is_lopsided, starts)
        has_speaker = np.logical_or.reduceat(with_groups & ~persons.is_counted, starts)
        has_speaker &= people > 0
        traits = has_speaker << 5 | is_lopsided << 4 | people << 2 | noun_use
        keys, inverse = np.unique(which << 32 | noun << 6 | traits, return_inverse=True)
        group_sets, nouns = list(self._sets), list(self._nouns)
        numbers = [
            self._number(
                sets[key >> 32],
                Cast(
                    nouns[key >> 6 & 2**26 - 1], key >> 2 & 3, key & 3, key & 16 > 0, key & 32 > 0
                ),
                group_sets,
            )
            for key in keys.tolist()
        ]
        return np.array(numbers, np.int32)[inverse]

    def table(self, young_nouns: Collection[str]) -> pl.DataFrame:
        lists = dict.fromkeys(Cast._fields[5:], pl.List(pl.String))
        schema = {"noun": pl.String(), "people": pl.Int8(), "noun_use": pl.Int8()}
        schema |= {"is_lopsided": pl.Boolean(), "has_speaker": pl.Boolean(), **lists}
        casts = pl.DataFrame(list(self._casts), pl.Schema(schema), orient="row").with_row_index(
            "cast_id"
        )
        uses = pl.Series(self._uses).extend_constant(0, len(casts) - len(self._uses))
        # A rare noun would leave its units with none to compare with.
        least = max(_FEWEST_USES, self._uses.sum() / _MOST_NOUNS)
        is_common = pl.lit(uses).sum().over("noun") >= least
        casts = casts.with_columns(noun=pl.when(is_common).then("noun"))
        casts = casts.with_columns(
            is_young=pl.col("noun").is_in(list(young_nouns)).fill_null(False)
        )
        return casts.with_columns(alike_id=pl.col("cast_id").min().over(Cast._fields))

    def intersection_table(self) -> pl.DataFrame:
        rows = [(name, *parts) for name, parts in self._intersections.items()]
        return pl.DataFrame(rows, dict.fromkeys(("name", "one", "other"), pl.String), orient="row")

    def count(self, cast_ids: np.ndarray) -> np.ndarray:
        """Note that sentences have these casts."""
        uses = np.bincount(cast_ids, minlength=len(self._uses))
        uses[: len(self._uses)] += self._uses
        self._uses = uses
        return cast_ids

    def _number(self, sets: tuple[int, ...], bare: Cast, known: list[tuple[int, ...]]) -> int:
        """`bare` has no groups yet."""
        if (parts := (sets, bare)) not in self._by_parts:
            each_person = [[self.groups[group] for group in known[number]] for number in sets]
            groups = {group for own in each_person for group in own}
            crossings = {name for own in each_person for name in self._crossings(own)}
            # "An American poet" opens a biography, and is compared only with other such openings.
            opens = bare.noun_use == 2 and "nationality" in map(self.category.get, groups)
            cast = bare._replace(
                noun_use=bare.noun_use + opens,
                genders=tuple(sorted(groups & self._rivals)),
                identity_groups=tuple(sorted(groups - self._rivals)),
                intersections=tuple(sorted(crossings)),
            )
            self._by_parts[parts] = self._casts.setdefault(cast, len(self._casts))
        return self._by_parts[parts]

    def _crossings(self, groups: list[str]) -> list[str]:
        names = {
            f"{one} {other}": (one, other)
            for one, other in combinations(in_word_order(groups, self.category, self._rivals), 2)
            # A lexicon may list black women as a group of its own.
            if self.category[one] != self.category[other]
            and f"{one} {other}" not in self.category
            # Girls stand against boys already, in the rows for women.
            and not (one == "children" and other in self._rivals)
        }
        self._intersections |= names
        return list(names)
