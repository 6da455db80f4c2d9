"""Sentences to persons, each with their mentions and groups."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import polars as pl

from toolkit.languages import Language
from toolkit.languages import reading as r
from toolkit.languages.reading import NONE, Reading, Slots, Tokens
from toolkit.pipeline.people.numbering import distinct_sets
from toolkit.pipeline.people.persons import join_mentions
from toolkit.pipeline.people.tokens import TokenReader
from toolkit.text.lexicon import IdentityTerm
from toolkit.text.normaliser import Normaliser


class People(NamedTuple):
    tokens: Tokens
    reading: Reading
    person: np.ndarray
    """For each mention, the first mention of its person; NONE if it is of no person."""
    members: np.ndarray
    """A person, once for each time that a group is given to them."""
    groups: np.ndarray
    """That group, as a place in `PeopleFinder.groups`."""
    gender: pl.Series
    """For each mention, the group that it gives though it is no identity term."""


class PeopleFinder:
    def __init__(
        self,
        language: Language,
        lexicon: Mapping[str, IdentityTerm],
        normaliser: Normaliser,
        groups: list[str] | None = None,
    ) -> None:
        """`groups` are those of all the corpus's languages."""
        self.tokens = TokenReader(normaliser).read
        self.read = language.reader(lexicon, normaliser).read
        self.groups = groups or sorted({entry.identity_group for entry in lexicon.values()})
        self._group_of_term = {t: self.groups.index(e.identity_group) for t, e in lexicon.items()}
        gendered = map(normaliser.word, language.gender_terms)
        self._group_of_gender = np.array(
            [NONE, *(self._group_of_term.get(term, NONE) for term in gendered)]
        )

    def find(self, tokens: Tokens, document: np.ndarray, in_templates: Slots) -> People:
        return self.join(tokens, self.read(tokens, in_templates), document)

    def join(self, tokens: Tokens, reading: Reading, document: np.ndarray) -> People:
        """`document` has a rising number for each sentence. Persons are joined within one."""
        mentions, terms = reading.mentions, reading.terms
        group = terms.term.replace_strict(self._group_of_term, return_dtype=pl.Int64).to_numpy()
        is_given = ~terms.is_denied
        describes = is_given & (terms.last != mentions.last[terms.mention])
        # The empty set must be number 0, so one more mention has no terms.
        _, own = distinct_sets(terms.mention[describes], group[describes], len(mentions.last) + 1)
        own = np.where(own == own[-1], 0, own + 1)[:-1]
        person = join_mentions(tokens, mentions, document, own)

        # An identity term that refers to people is always someone's, but for the he of an animal.
        lost = terms.mention[person[terms.mention] == NONE]
        lost = lost[mentions.kind[lost] != r.PRONOUN]
        person[lost] = lost

        of_gender = self._group_of_gender[mentions.gender]
        (gendered,) = np.nonzero(mentions.gives_gender & (of_gender != NONE))
        members = person[np.concatenate([terms.mention[is_given], gendered])]
        groups = np.concatenate([group[is_given], of_gender[gendered]])
        gender = pl.Series([*self.groups, None]).gather(
            np.where(mentions.gives_gender, of_gender, NONE)
        )
        is_someone = members != NONE
        return People(tokens, reading, person, members[is_someone], groups[is_someone], gender)
