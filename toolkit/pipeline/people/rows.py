"""Batches of sentences to rows for the tables of people."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from toolkit.languages import Language
from toolkit.languages import reading as r
from toolkit.languages.reading import NONE
from toolkit.pipeline.people.batches import ReadBatch
from toolkit.pipeline.people.casts import Casts, Persons
from toolkit.pipeline.people.finder import People
from toolkit.pipeline.people.parser import Parser
from toolkit.pipeline.people.wordings import Wordings
from toolkit.pipeline.tokenise import length_band
from toolkit.text.lexicon import IdentityTerm

TableRows = tuple[str, pl.DataFrame]
_SENTENCE_COLUMNS = ("doc_id", "field_id", "sentence_number", "text_start", "text_length")


@dataclass
class Tally:
    """The numbers that run on from one batch, and one language, to the next."""

    casts: Casts
    wordings: Wordings = field(default_factory=Wordings)
    units: int = 0
    appearances: int = 0


class RowMaker:
    """Takes one language's batches, in order."""

    def __init__(
        self,
        tally: Tally,
        language_id: int,
        language: Language,
        lexicon: Mapping[str, IdentityTerm],
        parser: Parser | None,
    ) -> None:
        self._language, self._lexicon, self._parser = language, lexicon, parser
        self._tally, self._casts, self._language_id = tally, tally.casts, language_id
        # The persons of the last document so far, which may go on in the next batch.
        nobody = np.zeros(0, np.int64)
        self._waiting = nobody, Persons(nobody, nobody, nobody, nobody > 0, nobody > 0)

    def rows(self, batch: ReadBatch) -> Iterator[TableRows]:
        sentences, tokens, reading = batch.sentences, batch.tokens, batch.reading
        people = batch.finder.join(tokens, reading, sentences["part"].to_numpy())
        (kept,) = np.nonzero(people.person != NONE)
        if not len(kept):
            return
        if self._parser:
            parsed = reading._replace(roles=self._parser.roles(sentences, people, self._language))
            people = people._replace(reading=parsed)

        # An appearance is one person in one sentence, known by their first mention in it.
        sentence = tokens.sentence_at[reading.mentions.last]
        keys = sentence[kept].astype(np.int64) << 32 | people.person[kept]
        _, firsts, inverse = np.unique(keys, return_index=True, return_inverse=True)
        order = np.argsort(firsts)
        firsts, appearance = kept[firsts[order]], np.full(len(sentence), NONE)
        appearance[kept] = np.argsort(order)[inverse]
        persons = self._persons(people, firsts, appearance)
        in_unit, unit = np.unique(sentence[firsts], return_inverse=True)

        yield from self._unit_rows(batch, people, in_unit, self._casts.of(unit, persons))
        yield from self._person_rows(
            sentences[sentence[firsts]], people.person[firsts], unit, persons
        )
        appearance[kept] += self._tally.appearances
        mentions, roles = self._tally.wordings.rows(people, appearance, self._language_id)
        places = sentences.select("doc_id", start=pl.col("first_token") - pl.col("slot"))
        mentions = mentions.hstack(places[tokens.sentence_at[mentions["slot"]]])
        token_number = pl.col("start") + pl.col("slot")
        yield (
            "packed_mentions",
            mentions.with_columns(token_number=token_number).drop("start", "slot"),
        )
        yield "packed_roles", roles
        self._tally.units += len(in_unit)
        self._tally.appearances += len(firsts)

    def last_rows(self) -> TableRows:
        return self._document_casts(*self._waiting)

    def _persons(self, people: People, firsts: np.ndarray, appearance: np.ndarray) -> Persons:
        """Who each appearance is."""
        mentions, person = people.reading.mentions, people.person
        is_noun = (mentions.kind == r.NOUN) & (person != NONE)
        distinct = mentions.noun.drop_nulls().unique(maintain_order=True)
        shared = [self._language.shared_noun(noun, self._lexicon) for noun in distinct]
        noun = mentions.noun.replace_strict(
            distinct, pl.Series(self._casts.nouns(shared)), default=0, return_dtype=pl.Int64
        ).to_numpy()
        # Backwards, so that a person's first noun is written last.
        rows = np.flatnonzero(is_noun & (noun != 0))[::-1]
        first_noun = np.zeros(len(person), np.int64)
        first_noun[person[rows]] = noun[rows]

        is_equated = mentions.same_as != NONE
        is_equated[mentions.same_as[is_equated]] = True
        noun_use = np.zeros(len(firsts), np.int64)
        noun_use[appearance[is_noun]] = 1
        noun_use[appearance[is_noun & is_equated]] = 2
        groups = self._casts.group_sets(people.members, people.groups, len(person))
        is_counted = ~np.isin(mentions.kind[firsts], (r.SPEAKER, r.LISTENER))
        is_lopsided = np.zeros(len(person) + 1, bool)
        if mentions.is_lopsided is not None:
            is_lopsided[person[mentions.is_lopsided]] = True
            is_lopsided[person[(mentions.gender != r.NO_GENDER) & ~mentions.is_lopsided]] = False
        own = person[firsts]
        return Persons(groups[own], first_noun[own], noun_use, is_counted, is_lopsided[own])

    def _unit_rows(
        self, batch: ReadBatch, people: People, in_unit: np.ndarray, cast_id: np.ndarray
    ) -> Iterator[TableRows]:
        sentences, tokens, terms = batch.sentences, people.tokens, people.reading.terms
        unit_id = np.full(len(sentences), NONE, np.int32)
        unit_id[in_unit] = np.arange(len(in_unit)) + self._tally.units
        in_term = np.zeros(len(tokens.forms), bool)
        for back in range(int((terms.last - terms.first).max(initial=0)) + 1):
            in_term[np.maximum(terms.last - back, terms.first)] = True
        # A term of two words must not move its sentence among longer ones.
        of_terms = np.bincount(tokens.sentence_at[in_term], minlength=len(sentences))
        units = sentences.select(
            *_SENTENCE_COLUMNS,
            unit_id=unit_id,
            language_id=self._language_id,
            length_band=length_band(pl.col("tokens") - of_terms),
        )
        yield "person_units", units[in_unit].with_columns(cast_id=self._casts.count(cast_id))

        attribute_id = batch.attribute_id
        attribute_id[in_term] = attribute_id[people.reading.bearers] = NONE
        (slots,) = np.nonzero(attribute_id != NONE)
        pairs = unit_id[tokens.sentence_at[slots]].astype(np.int64) << 32 | attribute_id[slots]
        pairs.sort()
        pairs = pairs[(pairs >= 0) & (np.diff(pairs, prepend=-1) != 0)]
        held = {"unit_id": (pairs >> 32).astype(np.int32), "attribute_id": pairs.astype(np.int32)}
        yield "unit_attributes", pl.DataFrame(held)

    def _person_rows(
        self, sentences: pl.DataFrame, person: np.ndarray, unit: np.ndarray, persons: Persons
    ) -> Iterator[TableRows]:
        """Each argument has a place for each appearance."""
        _, firsts, which = np.unique(person, return_index=True, return_inverse=True)
        doc_id, part, offset = (
            sentences[name].to_numpy()[firsts] for name in ("doc_id", "part", "part_token")
        )
        # A later part of a long document numbers its persons from its first token's number.
        number = np.arange(len(firsts)) - np.searchsorted(part, part) + offset + 1
        appearances = {
            "appearance_id": np.arange(len(person)) + self._tally.appearances,
            "unit_id": unit + self._tally.units,
            "person": number[which],
            "cast_id": self._casts.of(np.arange(len(person)), persons),
        }
        yield "appearances", pl.DataFrame(appearances)

        noun_use = np.zeros(len(firsts), np.int64)
        np.maximum.at(noun_use, which, persons.noun_use)
        whole = Persons(*(each[firsts] for each in persons))
        # Most long texts hold a generic noun, which has little bearing on their label.
        is_lopsided = whole.is_lopsided & self._casts.have_gender(whole.groups)
        whole = whole._replace(noun_use=noun_use, is_lopsided=is_lopsided)
        doc_id = np.append(self._waiting[0], doc_id)
        whole = Persons(*map(np.append, self._waiting[1], whole))
        done = doc_id.searchsorted(doc_id[-1])
        self._waiting = doc_id[done:], Persons(*(each[done:] for each in whole))
        yield self._document_casts(doc_id[:done], Persons(*(each[:done] for each in whole)))

    def _document_casts(self, doc_id: np.ndarray, persons: Persons) -> TableRows:
        documents, owner = np.unique(doc_id, return_inverse=True)
        cast_id = self._casts.of(owner, persons)
        return "document_casts", pl.DataFrame({"doc_id": documents, "cast_id": cast_id})
