"""Batches of sentences, read by a language's rules. Only this step knows of spellings."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import polars as pl

from toolkit.languages.reading import NONE, Mask, Reading, Tokens
from toolkit.pipeline.people.finder import PeopleFinder
from toolkit.text.normaliser import Normaliser

# Past this many, what the rules know of each spelling is forgotten, to be found again if needed.
MOST_SPELLINGS = 200_000


class ReadBatch(NamedTuple):
    sentences: pl.DataFrame
    """As `sentence_batches` gives, with slot, tokens, first_token and part_token."""
    tokens: Tokens
    reading: Reading
    attribute_id: np.ndarray
    """For each slot."""
    finder: PeopleFinder


class BatchReader:
    """Takes one language's batches, in order."""

    def __init__(
        self,
        new_finder: Callable[[], PeopleFinder],
        normaliser: Normaliser,
        attributes: pl.DataFrame,
        in_templates: pl.DataFrame,
    ) -> None:
        """`attributes` has word and attribute_id, and `in_templates` doc_id and last_token."""
        self._new_finder, self._normaliser = new_finder, normaliser
        self._attributes, self._in_templates = attributes, in_templates
        self._earlier_leads: list[pl.DataFrame] = []
        self._forget_spellings()
        self._last_document = (NONE, 0)

    def read(self, sentences: pl.DataFrame) -> ReadBatch:
        if len(self._spellings) > MOST_SPELLINGS:
            self._earlier_leads.append(self._leads())
            self._forget_spellings()
        tokens = self._finder.tokens(sentences["text"])
        gaps = np.flatnonzero(tokens.forms == NONE)
        sentences = sentences.with_columns(slot=gaps[:-1] + 1, tokens=np.diff(gaps) - 1)
        first_token, part = self._first_tokens(sentences), sentences["part"].to_numpy()
        part_token = first_token[np.searchsorted(part, part)]
        sentences = sentences.with_columns(first_token=first_token, part_token=part_token)
        reading = self._finder.read(tokens, self._slots(sentences))._replace(grammar=None)
        self._count_names(tokens, reading.is_proper)
        attribute_id = self._attribute_ids(tokens.spellings)[tokens.forms]
        return ReadBatch(sentences, tokens, reading, attribute_id, self._finder)

    def names(self) -> pl.Series:
        """The words that were mostly part of a name, where a capital could have shown it."""
        leads = pl.concat([*self._earlier_leads, self._leads()])
        leads = leads.filter(
            pl.col("word").is_in(leads.filter(pl.col("lead") > 0)["word"].implode())
        )
        return leads.group_by("word").sum().filter(pl.col("lead") > 0)["word"]

    def _forget_spellings(self) -> None:
        self._finder = self._new_finder()
        self._spellings = pl.Series(dtype=pl.String)
        self._attribute_of_form = np.array([NONE], np.int32)
        self._name_leads = np.zeros(0, np.int32)

    def _leads(self) -> pl.DataFrame:
        """For each spelling, its uses in names less its other uses."""
        return pl.DataFrame({"word": self._spellings, "lead": self._name_leads})

    def _first_tokens(self, sentences: pl.DataFrame) -> np.ndarray:
        """Each sentence's first token_number. A document may have begun in the last batch."""
        doc_id, lengths = sentences["doc_id"].to_numpy(), sentences["tokens"].to_numpy()
        before = np.cumsum(lengths) - lengths
        first_token = before - before[np.searchsorted(doc_id, doc_id)]
        first_token[doc_id == self._last_document[0]] += self._last_document[1]
        self._last_document = doc_id[-1], first_token[-1] + lengths[-1]
        return np.asarray(first_token)

    def _slots(self, sentences: pl.DataFrame) -> np.ndarray:
        """Of the terms that fill a template's slot."""
        place = pl.col("last_token") - pl.col("first_token")
        found = sentences.drop("text").join(self._in_templates, on="doc_id")
        found = found.filter(place.is_between(0, "tokens", "left"))
        return found.select(place + pl.col("slot")).to_series().to_numpy()

    def _count_names(self, tokens: Tokens, is_proper: Mask) -> None:
        is_word = tokens.forms != NONE
        tells = tokens.has_capitals[tokens.sentence_at] & is_word & np.roll(is_word, 1)
        leads = np.bincount(tokens.forms[tells], 2 * is_proper[tells] - 1, len(tokens.spellings))
        leads[: len(self._name_leads)] += self._name_leads
        self._spellings, self._name_leads = tokens.spellings, leads.astype(np.int32)

    def _attribute_ids(self, spellings: pl.Series) -> np.ndarray:
        """For each spelling, and last for a gap."""
        known = self._attribute_of_form[:-1]
        new = spellings.slice(len(known))
        if self._normaliser.stem:
            new = pl.Series(map(self._normaliser.word, new), dtype=pl.String)
        # Filtered first, since a join would build a table of the whole vocabulary for each batch.
        wanted = self._attributes.filter(pl.col("word").is_in(new.implode()))
        found = new.to_frame("word").join(wanted, "word", "left", maintain_order="left")
        ids = np.concatenate([known, found["attribute_id"].fill_null(NONE), [NONE]])
        self._attribute_of_form = ids.astype(np.int32)
        return self._attribute_of_form
