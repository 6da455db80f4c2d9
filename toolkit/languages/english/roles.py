"""What each mention is, does, undergoes and has, and which mentions a sentence equates."""

from collections.abc import Iterator

import numpy as np

from toolkit.languages import reading as r
from toolkit.languages.english import tags as t
from toolkit.languages.english.syntax import Syntax
from toolkit.languages.reading import NONE, Roles, Slots, last_where

# A role, the words that have it, and the word that it ties to each.
Ties = tuple[int, Slots, Slots]
# How many words of a phrase may describe its noun.
_REACH = 6


def find_roles(syntax: Syntax, mention_at: np.ndarray) -> Roles:
    """`mention_at` gives, for each word of the syntax, the mention that ends there or NONE."""
    words, found = syntax.words, []
    heads = np.flatnonzero(mention_at != NONE)
    # I don't conform.
    is_negated = np.zeros(len(words.slots), bool)
    is_negated[syntax.verb] = words.negations[syntax.verb] > words.slots[syntax.first - 1]
    for role, bearers, tied in (*_of_verbs(syntax), *_within_phrases(syntax, heads)):
        is_mention = mention_at[bearers] != NONE
        own, tied = bearers[is_mention], tied[is_mention]
        # She expresses herself: nobody does that to her.
        is_counted = (
            ~t.is_two_faced(words, own) & ~words.shows(own, t.REFLEXIVE) & ~is_negated[tied]
        )
        found.append((mention_at[own], np.full(len(own), role), words.slots[tied], is_counted))
    return Roles(*map(np.concatenate, zip(*found, strict=True)))


def _of_verbs(syntax: Syntax) -> Iterator[Ties]:
    words, phrases, verb = syntax.words, syntax.phrases, syntax.verb
    acts = words.has(verb, t.VERB) | (words.has(verb, t.HAVE | t.DO) & (syntax.complement != NONE))
    acts |= words.has(verb, t.HAVE) & words.has(verb + 1, t.TO)
    is_naming = syntax.is_participle & words.marked(verb + 1, r.CAPITAL)
    undergoes = syntax.is_passive & ~is_naming
    for role, chosen in ((r.DOES, acts & ~syntax.is_passive), (r.UNDERGOES, undergoes)):
        rows, subjects = syntax.listed_with(np.where(chosen, syntax.subject, NONE), -1)
        yield role, phrases.head[subjects], verb[rows]

    rows, objects = syntax.listed_with(
        np.where(acts & ~syntax.is_passive, syntax.complement, NONE), 1
    )
    is_said = words.shows(verb[rows], t.SEEMING)
    is_said &= ~words.has(phrases.head[objects], t.OBJECT)
    yield r.UNDERGOES, phrases.head[objects[~is_said]], verb[rows[~is_said]]

    links = (syntax.is_copula | words.shows(verb, t.SEEMING)) & (syntax.subject != NONE)
    rows, said = syntax.listed_with(np.where(links, syntax.complement, NONE), 1)
    head, subject = phrases.head[said], phrases.head[syntax.subject[rows]]
    is_adjective = words.has(head, t.ADJECTIVE) & ~words.shows(head, t.NUMBER)
    is_noun = words.has(head, t.NOUN) & syntax.is_copula[rows] & ~words.shows(head, t.PROPER)
    # She is kind and the price is fair.
    is_noun &= (said == syntax.complement[rows]) | words.has(head + 1, t.EDGE)
    kept = (is_adjective | is_noun) & ~words.is_denied[head]
    yield r.IS, subject[kept], head[kept]
    # She is tall, dark and thin.
    kept &= is_adjective & words.has(phrases.start[said], t.ADJECTIVE)
    for back in range(1, _REACH):
        kept &= head - back >= phrases.start[said]
        listed = kept & words.has(head - back, t.ADJECTIVE) & words.marked(head - back + 1, r.COMMA)
        yield r.IS, subject[listed], head[listed] - back


def _within_phrases(syntax: Syntax, heads: Slots) -> Iterator[Ties]:
    words, phrases = syntax.words, syntax.phrases
    heads = heads[phrases.at[heads] != NONE]
    # His wife's car: he has a wife, and she has a car.
    has_s = words.has(heads + 1, t.APOSTROPHE_S)
    is_plural = words.marked(heads + 1, r.AFTER_APOSTROPHE) & words.shows(heads, t.PLURAL)
    is_owner = words.has(heads, t.MY) | has_s | is_plural
    owners, owned = heads[is_owner], heads[is_owner] + 1 + has_s[is_owner]
    kept = phrases.at.take(owned, mode="clip") == phrases.at[owners]
    owners, owned = owners[kept], owned[kept]
    for _ in range(_REACH):
        goes_on = (phrases.at[owned + 1] == phrases.at[owners]) & ~words.has(
            owned + 1, t.APOSTROPHE_S
        )
        goes_on &= ~(
            words.has(owned, t.NOUN)
            & words.has(owned + 1, t.ADJECTIVE)
            & (phrases.at.take(owned + 2, mode="clip") != phrases.at[owned])
        )
        goes_on &= ~(words.has(owned, t.NOUN) & words.shows(owned + 1, t.NUMBER))
        # Her brother John.
        owned = owned + (
            goes_on & ~(words.shows(owned, t.PERSON) & words.shows(owned + 1, t.PROPER))
        )
    yield r.HAS, owners, owned

    nouns = heads[words.has(heads, t.NOUN)]
    for back in range(1, _REACH):
        at = nouns - back
        nouns = nouns[(phrases.at[at] == phrases.at[nouns]) & words.has(at, t.NOMINAL | t.AND)]
        at = nouns - back
        describes = words.has(at, t.ADJECTIVE) & ~words.shows(at, t.NUMBER)
        # The First Lady is a title.
        describes &= ~(words.marked(at, r.CAPITAL) & words.marked(nouns, r.CAPITAL))
        yield r.IS, nouns[describes], at[describes]


def equated(syntax: Syntax, mention_at: np.ndarray, is_speaker: np.ndarray) -> tuple[Slots, Slots]:
    """Pairs of words that stand for one person. `is_speaker` says which words are I, me or my."""
    words, phrases, verb = syntax.words, syntax.phrases, syntax.verb
    start, head = phrases.start, phrases.head
    pairs = []

    # She is a nurse; she is proud to be a nurse. But not: she could be a nurse.
    subject = syntax.subject.copy()
    is_owned = words.shows(syntax.first - 1 - syntax.is_infinitive, t.OWNING) & ~syntax.is_finite
    subject[is_owned] = np.roll(subject, 1)[is_owned]
    is_stated = syntax.is_copula & (subject != NONE) & ~words.has(syntax.first, t.MODAL)
    rows, said = syntax.listed_with(np.where(is_stated, syntax.complement, NONE), 1)
    pairs.append((head[subject[rows]], head[said]))
    # She works as a nurse.
    serves = words.shows(verb, t.SERVING) & words.shows(verb + 1, t.AS) & (syntax.subject != NONE)
    serves &= phrases.at.take(verb + 2, mode="clip") != NONE
    pairs.append((head[syntax.subject[serves]], head[phrases.at[verb[serves] + 2]]))

    # As a nurse, she knows; my life as a nurse.
    is_role = words.shows(start - 1, t.AS) | (
        words.has(start - 1, t.BE) & words.shows(start - 1, t.ING)
    )
    (roles,) = np.nonzero(is_role & words.has(start, t.ARTICLE) & ~words.shows(start, t.DEFINITE))
    opening = last_where(words.tags == t.EDGE)[start[roles]]
    finite = np.flatnonzero(
        syntax.is_finite & (syntax.subject != NONE) & ~words.has(syntax.first - 1, t.WHO)
    )
    if len(finite):
        following = finite[
            np.minimum(syntax.first[finite].searchsorted(start[roles]), len(finite) - 1)
        ]
        own = syntax.subject[following]
        is_fronted = (
            (start[roles] - opening <= 4) & (own > roles) & words.marked(start[own], r.COMMA)
        )
        is_fronted &= last_where(words.tags == t.EDGE)[start[own]] == opening
        owner = np.where(words.has(start[own], t.MY), start[own], head[own])
        pairs.append((owner[is_fronted], head[roles[is_fronted]]))
    last_mention = last_where(mention_at != NONE)[start[roles] - 1]
    is_own = (
        (last_mention > opening)
        & is_speaker[last_mention]
        & words.has(start[roles] - 2, t.NOUN | t.OBJECT | t.PREPOSITION | t.VERB)
    )
    is_own &= ~words.has(start[roles] - 3, t.PREPOSITION) | ~words.shows(start[roles] - 3, t.AS)
    pairs.append((last_mention[is_own], head[roles[is_own]]))

    # Ann, a nurse; her brother, John. A list has an "and" after its commas.
    (apposed,) = np.nonzero(syntax.is_apposed & ~words.has(head + 1, t.AND))
    is_name = words.shows(head[apposed], t.PROPER)
    apposed = apposed[is_name != words.shows(head[apposed - 1], t.PROPER)]
    pairs.append((head[apposed - 1], head[apposed]))
    one, other = map(np.concatenate, zip(*pairs, strict=True))
    kept = (mention_at[one] != NONE) & (mention_at[other] != NONE) & ~words.is_denied[other]
    return one[kept], other[kept]
