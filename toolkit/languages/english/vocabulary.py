"""What the rules for mentions know of each word: its classes, its identity terms and its head."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from toolkit.languages import reading as r
from toolkit.languages.english import tags
from toolkit.languages.english.compounds import SAME_PEOPLE
from toolkit.languages.english.words import (
    all_verbs,
    gender_of,
    given_names,
    infinitive,
    singular,
    unmistakable_names,
    word_class,
)
from toolkit.languages.reading import NONE
from toolkit.text.lexicon import IdentityTerm, shipped_lexicon
from toolkit.text.normaliser import Normaliser, token_spans
from toolkit.text.wordlists import load_stop_words

# Each class is one bit. The first two are set on a token and not on its word.
(
    EDGE, AFTER_PUNCTUATION, NOUN, COLLECTIVE, ADJECTIVE, MODIFIER, VERB, MAY_BE_VERB, FUNCTION,
    DETERMINER, THE, CONJUNCTION, LINKING, FILLER, SUBJECT, POSSESSIVE, NAME, WEARING, COLOUR,
    HAVING, DURATION, COMPARING, THING, UNSPECIFIC, RELATIVE, MAY_MODIFY,
    BODY, RANK, PLAIN, SINGULAR, ENDS_IN_S, ENDS_IN_ED, PARTICIPLE, PREFIX, AGAINST, HUE,
    DESCRIBES, STANDS_ALONE, CONDITION, AMBIGUOUS, OPENS_PHRASE, TERM, ETHNIC, RELIGION, ORIGIN,
    GIVEN, TITLE, PARTICLE, INSTITUTION, PLACE_OR_DATE, LOCATING, ANIMAL, OF, SHIPPED, FLAT_ADVERB,
) = (1 << bit for bit in range(55))  # fmt: skip

_LISTED = {
    "collectives": COLLECTIVE, "modifiers": MODIFIER, "function": FUNCTION, "linking": LINKING,
    "determiners": DETERMINER, "conjunctions": CONJUNCTION, "fillers": FILLER, "things": THING,
    "speakers": SUBJECT, "pronouns": NOUN | SUBJECT, "possessives": POSSESSIVE, "having": HAVING,
    "wearing": WEARING, "colours": COLOUR, "durations": DURATION, "comparing": COMPARING,
    "unspecific": UNSPECIFIC, "relatives": RELATIVE, "bodies": BODY, "ranks": RANK, "plain": PLAIN,
    "singular": SINGULAR, "past": VERB, "prefixes": PREFIX, "hues": HUE, "against": AGAINST,
    "origins": ORIGIN, "titles": TITLE, "name_particles": PARTICLE, "institutions": INSTITUTION,
    "calendar": PLACE_OR_DATE, "homelands": PLACE_OR_DATE, "locating": LOCATING, "animals": ANIMAL,
    "flat_adverbs": FLAT_ADVERB,
}  # fmt: skip
_KINDS = {
    **dict.fromkeys(("he", "him", "his", "himself", "hes"), r.PRONOUN),
    **dict.fromkeys(("she", "her", "hers", "herself", "shes"), r.PRONOUN),
    **dict.fromkeys(("i", "me", "my", "myself", "im", "ive"), r.SPEAKER),
    **dict.fromkeys(("they", "them", "their", "themselves"), r.THEY),
}
_GENDERS = {"women": r.WOMAN, "men": r.MAN}
_CATEGORIES = {"race and ethnicity": ETHNIC, "nationality": ETHNIC, "religion": ETHNIC | RELIGION}
_PARTS_OF_SPEECH = {
    "noun": NOUN,
    "adjective": DESCRIBES | ADJECTIVE,
    "both": DESCRIBES | ADJECTIVE | STANDS_ALONE,
    "condition": DESCRIBES | CONDITION,
    "none": 0,
}
# Bulgarians and eugenicists, but no wrists or checklists.
_PLURAL_FOR_PEOPLE = re.compile(r".{4,}(?:ians|(?<![^ai]l)ists)")
WORDS_AT_ONCE = 50_000


class Phrase(NamedTuple):
    parts: list[int]
    after_punctuation: list[bool]
    sense: int
    classes: int


class Vocabulary:
    """Arrays with a place for each spelling, and a last one for the gap between sentences."""

    def __init__(self, lexicon: Mapping[str, IdentityTerm], normaliser: Normaliser) -> None:
        self._lexicon = lexicon
        self._normaliser = normaliser
        self._spell = cache(normaliser.word) if normaliser.stem else str
        self._written = shipped_lexicon(replace(normaliser, stem=False))
        self._senses: dict[tuple[str, ...], int] = {}
        self._heads: dict[str, int] = {}
        self._parts: dict[str, int] = {}
        self.phrases = self._phrases()
        self._openers = {phrase.parts[0] for phrase in self.phrases}
        self._columns = np.array([[EDGE, NONE, NONE, NONE, tags.EDGE, 0, NONE, 0, 0]], np.int64)
        self._name_columns()

    def extend(self, spellings: pl.Series) -> None:
        """Take in those of the spellings, which only grow, that are new."""
        added = [
            np.array(list(map(self._describe, spellings.slice(start, WORDS_AT_ONCE))), np.int64)
            for start in range(len(self.classes) - 1, len(spellings), WORDS_AT_ONCE)
        ]
        if added:
            self._columns = np.concatenate([self._columns[:-1], *added, self._columns[-1:]])
            self._name_columns()

    def _name_columns(self) -> None:
        columns = self._columns.T
        self.classes = columns[0].copy()
        self.senses, self.heads, self.phrase_parts, self.tags = (
            column.astype(np.int32) for column in columns[1:5]
        )
        self.traits = columns[5].astype(np.uint32)
        self.kinds, self.genders, self.likely_genders = (
            column.astype(np.int8) for column in columns[6:]
        )

    def terms_of(self, senses: np.ndarray) -> tuple[np.ndarray, pl.Series]:
        """Places in `senses`, and a term for each. Mexican-American has its place twice."""
        listed = [*self._senses, (None,)]
        sizes = np.array(list(map(len, listed)))
        places = np.repeat(np.arange(len(senses)), sizes[senses])
        from_end = np.cumsum(sizes[senses])[places] - np.arange(len(places))
        terms = pl.Series([term for terms in listed for term in terms], dtype=pl.String)
        return places, terms.gather(np.cumsum(sizes)[senses[places]] - from_end)

    def spell_heads(self, heads: np.ndarray) -> pl.Series:
        return pl.Series([*self._heads, None], dtype=pl.String).gather(heads)

    def _describe(self, form: str) -> tuple[int, ...]:
        # Treebank keeps the apostrophe on 's and 'm, and the stop on an abbreviation.
        word = form.strip("'.")
        classes, head = _classify(word)
        part = self._parts.get(self._spell(form), NONE)
        classes |= OPENS_PHRASE * (part in self._openers)
        entries = self._entries(form)
        if entries:
            classes = classes & ~(NOUN | NAME) | _term_classes(entries[-1])
        elif form in self._written and self._written[form].part_of_speech == "noun":
            classes, head = classes | NOUN, head or form
        if head and entries:
            head = head if classes & (NOUN | STANDS_ALONE) else None
        head = word if classes & TITLE else head
        shipped = self._written.get(word)
        gender = _GENDERS.get(shipped.identity_group, 0) if shipped else 0
        classes |= SHIPPED * bool(shipped)
        is_plural = singular(word, word_class("nouns")) != word
        tag, traits = tags.describe(word, bool(classes & NOUN), is_plural)
        return (
            classes,
            self._sense(entries) if entries else NONE,
            self._heads.setdefault(self._spell(head), len(self._heads)) if head else NONE,
            part,
            tag,
            traits & ~tags.PLURAL if classes & DESCRIBES else traits,
            _KINDS.get(word, r.THING if classes & ANIMAL else NONE),
            gender
            or _GENDERS.get(
                gender_of(head or word) if classes & (NOUN | TITLE) or word in _KINDS else "", 0
            ),
            _likely_genders().get(word, r.NO_GENDER),
        )

    def _entries(self, form: str) -> list[IdentityTerm]:
        if entry := self._entry(form):
            return [entry]
        if "-" not in form:
            return []
        parts = [part for part in form.split("-") if part not in SAME_PEOPLE]
        if entry := self._lexicon.get(" ".join(map(self._spell, parts))):
            return [entry]
        entries = [entry for entry in map(self._entry, parts) if entry]
        return entries if len(entries) == len(parts) else []

    def _entry(self, form: str) -> IdentityTerm | None:
        entry = self._lexicon.get(self._spell(form))
        if not (
            entry and self._normaliser.stem and entry.term in shipped_lexicon(self._normaliser)
        ):
            return entry
        # One stem may be an adjective, a noun and no term at all: protestant(s), protesting.
        if written := self._written.get(form):
            return written._replace(term=entry.term)
        is_plural = singular(form, self._written) != form
        return entry._replace(part_of_speech="noun") if is_plural else None

    def _sense(self, entries: list[IdentityTerm]) -> int:
        terms = tuple(dict.fromkeys(entry.term for entry in entries))
        return self._senses.setdefault(terms, len(self._senses))

    def _phrases(self) -> list[Phrase]:
        """The terms of several tokens, longest first."""
        phrases = []
        idioms = {
            self._normaliser.term(idiom.replace("_", " ")): (NONE, classes)
            for name, classes in (("idioms", 0), ("idioms_for_people", NOUN))
            for idiom in word_class(name)
        }
        entries = {term.replace("-", " "): entry for term, entry in self._lexicon.items()}
        entries |= self._lexicon
        for term in sorted({*idioms, *entries}):
            if self._normaliser.tokenizer == "treebank":
                words = term.split(" ")
                breaks = [False] * (len(words) - 1)
            else:
                spans = token_spans(term)
                words = [term[start:end] for start, end in spans]
                breaks = [term[a[1] : b[0]] != " " for a, b in pairwise(spans)]
            if len(words) > 1:
                parts = [self._parts.setdefault(word, len(self._parts)) for word in words]
                entry = entries.get(term)
                meaning = (self._sense([entry]), _term_classes(entry)) if entry else idioms[term]
                phrases.append(Phrase(parts, breaks, *meaning))
        return sorted(phrases, key=lambda phrase: -len(phrase.parts))


def _term_classes(entry: IdentityTerm) -> int:
    # A row that a user added with SQL has no part of speech.
    classes = _PARTS_OF_SPEECH[entry.part_of_speech or "both"] | AMBIGUOUS * entry.ambiguous
    return classes | TERM | _CATEGORIES.get(entry.category, 0)


@cache
def _likely_genders() -> dict[str, int]:
    return {row["name"]: _GENDERS.get(row["gender"], r.NO_GENDER) for row in given_names()}


@cache
def _listed_classes() -> dict[str, int]:
    classes = dict.fromkeys(unmistakable_names(), NAME)
    classes |= dict.fromkeys(word_class("adjectives"), ADJECTIVE)
    classes |= dict.fromkeys(load_stop_words("english", Normaliser()), FUNCTION)
    classes |= dict.fromkeys(word_class("function"), FUNCTION)
    for name, bits in _LISTED.items():
        for word in word_class(name):
            classes[word] = classes.get(word, 0) | bits
    for name in _likely_genders():
        classes[name] = classes.get(name, 0) | GIVEN
    classes["the"] |= THE
    classes["of"] |= OF
    return classes


@cache
def _nouns() -> frozenset[str]:
    gendered = word_class("women") | word_class("men")
    return word_class("nouns") | gendered - word_class("titles") | {"lord", "lady"}


def _classify(word: str) -> tuple[int, str | None]:
    """The word's classes in English at large, and its singular if it is a noun for people."""
    classes = _listed_classes().get(word, 0)
    if classes & FUNCTION:
        return classes, word if classes & NOUN else None
    if word.isdigit():
        return classes | FILLER | DETERMINER | PREFIX, None
    classes |= ENDS_IN_S * (word[-1:] == "s" and word[-2:] != "ss")
    classes |= ENDS_IN_ED * word.endswith("ed")
    verb = infinitive(singular(word, all_verbs()))
    if verb in all_verbs():
        is_participle = verb != word and word[-1] != "s"
        classes |= VERB if is_participle or verb in word_class("verbs") else 0
        classes |= MAY_BE_VERB | PARTICIPLE * is_participle
    nouns = _nouns()
    if (noun := singular(word, nouns)) in nouns:
        return classes | NOUN | _listed_classes().get(noun, 0) & PLAIN, noun
    if classes & ENDS_IN_S and _PLURAL_FOR_PEOPLE.fullmatch(word):
        return classes | NOUN, word[:-1]
    if word.endswith("ly") and not classes & (ADJECTIVE | NAME | MAY_BE_VERB):
        classes |= FILLER
    elif word.endswith(("-haired", "-eyed", "-looking", "-old")):
        classes |= ADJECTIVE
    elif not classes & (VERB | THING) and not word.endswith("s"):
        classes |= MAY_MODIFY
    return classes, None
