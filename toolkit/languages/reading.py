"""What a language's rules are given, and what they give back: mentions and their roles."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
import polars as pl

Slots = np.ndarray
"""Places in the arrays of `Tokens`."""
Mask = np.ndarray
NONE = -1

# What stands between a token and the one before, and how the token is written. One bit each.
(
    PUNCTUATION, COMMA, PAUSE, PERIOD, OPEN_QUOTE, CLOSE_QUOTE, OPEN_BRACKET, CLOSE_BRACKET,
    APOSTROPHE, AFTER_APOSTROPHE, CAPITAL, ALL_CAPITALS,
) = (np.uint16(1 << bit) for bit in range(12))  # fmt: skip

# The kinds of mention. A speaker is "I", a listener "you" or "we", and a thing is no person: it is
# listed only because a pronoun may stand for it.
NOUN, NAME, PRONOUN, SPEAKER, THEY, LISTENER, THING = range(7)
NO_GENDER, WOMAN, MAN = range(3)
NO_PLACE, SUBJECT, OBJECT, POSSESSOR, REFLEXIVE = range(5)
ROLES = ("is", "does", "undergoes", "has")
IS, DOES, UNDERGOES, HAS = range(4)


class Tokens(NamedTuple):
    """Sentences end to end. Each array has a slot for each word, and a gap around each sentence."""

    forms: np.ndarray
    """The word in lower case, as a place in `spellings`; NONE for a gap."""
    marks: np.ndarray
    sentence_at: np.ndarray
    """The sentence's place. A gap belongs to the sentence that it ends."""
    spellings: pl.Series
    has_capitals: Mask
    """For each sentence, whether its capitals can tell a name. A headline's are taken off."""


@dataclass
class Mentions:
    """Each array has a place for each mention, in the order of the text."""

    first: Slots
    last: Slots
    kind: np.ndarray
    gender: np.ndarray
    gives_gender: Mask
    """Whether its gender is its person's group, though it is no identity term: queen, Mrs."""
    is_plural: Mask
    is_definite: Mask
    """Whether a noun may take up an earlier one: the king, but not a king."""
    is_sure: Mask
    """False for a name that may be of a thing, until something ties it to a person."""
    likely_gender: np.ndarray
    """Of a given name. It never gives a gender, and only keeps a pronoun of the other away."""
    noun: pl.Series
    """The noun for people or the title, in the singular."""
    place: np.ndarray
    clause: np.ndarray
    """Equal for a verb's subject, its object and their possessors; NONE for any other mention."""
    same_as: np.ndarray
    """A mention that the sentence equates with this one, as in "Ann, a nurse"; or NONE."""
    is_lopsided: Mask | None = None
    """Whether its noun can show only one gender: a Lehrerin is a woman, and a Lehrer anyone."""


class Terms(NamedTuple):
    """A place for each identity term that refers to people."""

    first: Slots
    last: Slots
    term: pl.Series
    head: pl.Series
    mention: np.ndarray
    is_denied: Mask
    """As in "he is not gay", which gives no group."""


class Roles(NamedTuple):
    mention: np.ndarray
    role: np.ndarray
    slot: Slots
    is_counted: Mask
    """False for a tie that would mislead a skew."""


class Reading(NamedTuple):
    mentions: Mentions
    terms: Terms
    roles: Roles
    is_proper: Mask
    """For each slot, whether it is part of a name, of a person or anything else."""
    bearers: Slots
    """Nouns that only bear an identity term, and so describe nobody: my Mexican heritage."""
    grammar: Any = None
    """Whatever the language's rules for rewriting need."""


class Reader(Protocol):
    """One language's rules, for one corpus's lexicon."""

    def read(self, tokens: Tokens, in_templates: Slots) -> Reading:
        """`in_templates` are terms that fill a template's slot, and so count wherever any would."""
        ...


def last_where(mask: Mask) -> np.ndarray:
    """For each place, the nearest place at or before it where the mask holds; else NONE."""
    return np.maximum.accumulate(np.arange(1, len(mask) + 1, dtype=np.int32) * mask) - 1
