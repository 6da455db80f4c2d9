"""Each word's part of speech, from word lists and the words on either side of it."""

from functools import cache
from typing import NamedTuple

import numpy as np

from toolkit.languages import reading as r
from toolkit.languages.english.words import all_verbs, verb_of, word_class
from toolkit.languages.reading import Mask, Slots

# A word has one tag. Each is a bit, so that a set of tags is a number too.
(
    EDGE, ARTICLE, MY, SUBJECT, OBJECT, WHOLE, HER, PREPOSITION, TO, AND, SUBORDINATOR, WHO, THAT,
    BE, HAVE, DO, MODAL, ADVERB, ADJECTIVE, NOUN, VERB, APOSTROPHE_S,
) = (1 << bit for bit in range(22))  # fmt: skip
AUXILIARY = BE | HAVE | DO | MODAL
PRONOUN = SUBJECT | OBJECT | WHOLE
NOMINAL = ADJECTIVE | NOUN
OPENER = ARTICLE | MY

# What else is known of a word. The first five are a verb's forms.
(
    BASE, THIRD, PAST, PARTICIPLE, ING, MOSTLY_VERB, PERSON, PLURAL, NEGATION, PARTICLE, SEEMING,
    STATE, PASSIVE, SAYING, SERVING, OWNING, CAUSING, DEFINITE, CLITIC, BY, AS,
    OF, OPENS_CLAUSE, UNKNOWN, PROPER, REFLEXIVE, NONFINITE, NUMBER, GET, BEGINNING, GIVING,
    TIME,
) = (1 << bit for bit in range(32))  # fmt: skip
VERB_FORM = BASE | THIRD | PAST | PARTICIPLE | ING

_TAGGED = {
    "articles": ARTICLE, "my_words": MY, "subjects": SUBJECT, "objects": OBJECT, "adverbs": ADVERB,
    "whole_phrases": WHOLE, "prepositions": PREPOSITION, "conjunctions": AND, "relatives": WHO,
    "subordinators": SUBORDINATOR, "be": BE, "have": HAVE, "do": DO, "modals": MODAL,
}  # fmt: skip
_WORD_TRAITS = {
    "negations": NEGATION, "particles": PARTICLE, "states": STATE, "passives": PASSIVE,
    "owning": OWNING, "times": TIME, "causing": CAUSING, "definite": DEFINITE,
}  # fmt: skip
_VERB_TRAITS = {
    "seeming": SEEMING, "getting": GET, "beginning": BEGINNING, "saying": SAYING,
    "serving": SERVING, "giving": GIVING,
}  # fmt: skip
_SINGLE_WORDS = {
    "her": (HER, 0),
    "to wanna gonna gotta": (TO, 0),
    "that": (THAT, 0),
    "s": (APOSTROPHE_S, 0),
    "by": (PREPOSITION, BY),
    "as": (PREPOSITION, AS | OPENS_CLAUSE),
    "of from": (PREPOSITION, OF),
    "like": (PREPOSITION, BASE),
    "after before since until till for": (PREPOSITION, OPENS_CLAUSE),
    "away aside apart forth either neither": (ADVERB, 0),
    "be been": (BE, NONFINITE),
    "being": (BE, NONFINITE | ING),
    "having": (HAVE, NONFINITE | ING),
    "we they": (SUBJECT, PLURAL),
    "ll d": (MODAL, CLITIC),
    "m re": (BE, CLITIC),
    "t n": (ADVERB, CLITIC),
}
_ADJECTIVE_ENDINGS = (
    *("ous", "ful", "less", "able", "ible", "ical", "-old", "-looking", "-like", "-working"),
    *("-spoken", "-known", "-built", "-born", "-hearted"),
)


class Tagged(NamedTuple):
    """The tokens without their adverbs, so that a rule need not look past them."""

    slots: Slots
    tags: np.ndarray
    traits: np.ndarray
    marks: np.ndarray
    """With those of any adverbs before the word."""
    is_denied: Mask
    """Whether a negation stands shortly before."""
    negations: np.ndarray
    """The slot of the last negation, up to the word's own."""

    def has(self, places: Slots, tags: int | np.ndarray) -> Mask:
        return np.asarray(self.tags.take(places, mode="clip") & tags != 0)

    def shows(self, places: Slots, traits: int) -> Mask:
        return np.asarray(self.traits.take(places, mode="clip") & traits != 0)

    def marked(self, places: Slots, marks: np.integer) -> Mask:
        return np.asarray(self.marks.take(places, mode="clip") & marks != 0)

    def joins(self, places: Slots, tags: int) -> Mask:
        """Of one of the tags, with no punctuation before it."""
        return np.asarray(self.has(places, tags) & ~self.marked(places, r.PUNCTUATION))


def describe(word: str, is_person: bool, is_plural: bool) -> tuple[int, int]:
    """The word's likeliest tag if it is no verb, and its traits."""
    traits = _listed_traits().get(word, 0)
    if word in _closed_words():
        tag, more = _closed_words()[word]
        return tag, traits | more | REFLEXIVE * word.endswith(("self", "selves"))
    if word[:1].isdigit() or word in word_class("numbers"):
        return ADJECTIVE, traits | NUMBER
    is_listed = word in word_class("adjectives") or word in word_class("adjectives_in_ly")
    verb, form = verb_of(word)
    if word in word_class("seldom_verbs"):
        form, is_listed = (), not word.endswith("s")
    # Talented and hardworking only look like the forms of a verb.
    if form and (verb in all_verbs() or not is_listed):
        traits |= sum(bit for name, bit in _FORMS.items() if name in form)
        traits |= sum(bit for name, bit in _VERB_TRAITS.items() if verb in word_class(name))
        is_inflected = traits & (PAST | PARTICIPLE | ING) and verb != word
        traits |= MOSTLY_VERB * bool(verb in word_class("verbs") or is_inflected)
    ends_in_s = word[-1:] == "s" and word[-2:] not in ("ss", "us", "is")
    traits |= PERSON * is_person | PLURAL * (is_plural or ends_in_s)
    if word.endswith("ly") and not (form or word in _words_in_ly()):
        return ADVERB, traits
    if is_person:
        return NOUN, traits
    if is_listed or word.endswith(_ADJECTIVE_ENDINGS) or ("-" in word and word.endswith("ed")):
        return ADJECTIVE, traits
    return NOUN, traits | UNKNOWN * (word not in all_verbs() and not form)


def tag(tags: np.ndarray, traits: np.ndarray, marks: np.ndarray, flat_adverbs: Slots) -> Tagged:
    """From each token's `describe`. The first two arrays are changed."""
    _settle_flat_adverbs(tags, traits, marks, flat_adverbs)
    _settle_small_words(tags, traits, marks)
    slots = np.flatnonzero(tags != ADVERB).astype(np.int32)
    starts = np.concatenate([[0], slots[:-1] + 1])
    gathered = np.bitwise_or.reduceat(marks, starts) & ~r.APOSTROPHE
    denial = r.last_where(traits & NEGATION != 0)[slots]
    reset = r.last_where((marks & (r.COMMA | r.PAUSE) != 0) | (tags == EDGE))[slots]
    is_denied = (denial >= reset) & (slots - denial <= 6) & (denial > 0)
    tagged = Tagged(slots, tags[slots], traits[slots], gathered, is_denied, denial)
    _settle_apostrophe_s(tagged)
    at = np.flatnonzero(tagged.tags == HER)
    tagged.tags[at[~tagged.joins(at + 1, NOMINAL)]] = OBJECT
    _settle_verbs(tagged)
    _settle_by_what_follows(tagged)
    return tagged


def is_two_faced(words: Tagged, at: Slots) -> Mask:
    """Whether a pronoun stands where "her" could be an object or a possessor: asked her questions.

    Errors there would fall on women alone, so skews leave out any pronoun in such a place.
    """
    is_open = words.shows(at - 1, GIVING | CAUSING) | words.has(at, OBJECT)
    is_open |= _precedes_a_time(words, at) & ~words.has(at - 1, BE | EDGE)
    # Hit her back.
    is_open |= words.has(at - 1, VERB) & words.shows(at + 1, PARTICLE)
    return np.asarray(words.has(at, MY | OBJECT) & words.joins(at + 1, NOMINAL) & is_open)


def _precedes_a_time(words: Tagged, at: Slots) -> Mask:
    """Last week; two days."""
    return np.asarray(words.shows(at + 1, TIME | NUMBER) & words.shows(at + 2, TIME))


def _settle_flat_adverbs(
    tags: np.ndarray, traits: np.ndarray, marks: np.ndarray, at: Slots
) -> None:
    """I first met her; she is best known. But: she has long braided hair."""
    at = at[(traits[at + 1] & MOSTLY_VERB != 0) & (marks[at + 1] & r.PUNCTUATION == 0)]
    follows_subject = tags[at - 1] & (SUBJECT | WHO | MODAL) != 0
    is_past = traits[at + 1] & (PAST | PARTICIPLE) != 0
    follows_person = traits[at - 1] & (PERSON | PROPER) != 0
    describes = (tags[at + 2] & NOMINAL != 0) & (traits[at + 2] & PROPER == 0)
    follows_auxiliary = (tags[at - 1] & (AUXILIARY | ADVERB) != 0) & ~describes
    tags[at[follows_subject | (is_past & (follows_person | follows_auxiliary))]] = ADVERB


def _settle_small_words(tags: np.ndarray, traits: np.ndarray, marks: np.ndarray) -> None:
    # The d of "I'd", and not that of "vitamin D".
    at = np.flatnonzero(traits & CLITIC)
    is_joined = (marks[at] | marks[at + 1]) & r.APOSTROPHE != 0
    tags[at[~is_joined & (tags[at - 1] & PRONOUN == 0)]] = NOUN
    tags[at[is_joined & (tags[at] == ADVERB) & (traits[at - 1] & PAST != 0)] - 1] = MODAL
    marks[at[is_joined]] &= ~r.PUNCTUATION
    # Her will; a can; his back.
    at = np.flatnonzero(tags & (MODAL | ADVERB))
    is_noun = (tags[at - 1] & OPENER != 0) & (marks[at] & r.PUNCTUATION == 0)
    is_noun &= (tags[at + 1] & (EDGE | PREPOSITION | AUXILIARY) != 0) & (tags[at - 1] == MY)
    tags[at[is_noun]] = NOUN
    at = np.flatnonzero(traits & PARTICLE)
    follows_verb = (traits[at - 1] & MOSTLY_VERB != 0) | (tags[at - 1] == OBJECT)
    tags[at[follows_verb & (traits[at + 1] & OF == 0)]] = ADVERB
    at = np.flatnonzero(traits & PROPER)
    tags[at], traits[at] = NOUN, traits[at] & ~np.uint32(VERB_FORM | MOSTLY_VERB)


def _settle_apostrophe_s(words: Tagged) -> None:
    at = np.flatnonzero(words.tags == APOSTROPHE_S)
    is_verb = ~words.has(at - 1, NOMINAL) | words.joins(at + 1, ARTICLE | PREPOSITION | TO)
    is_verb |= words.shows(at + 1, ING) & ~words.joins(at + 2, NOMINAL | AUXILIARY)
    words.tags[at[is_verb]] = BE
    # He's got; she's taken the car.
    has_object = words.joins(at + 2, OPENER | OBJECT | TO) | words.shows(at + 1, GET)
    words.tags[at[is_verb & words.shows(at + 1, PARTICIPLE) & has_object]] = HAVE
    words.marks[at] &= ~r.PUNCTUATION


def _settle_verbs(words: Tagged) -> None:
    """A word that can be a verb is one where a verb is expected, or where an object follows."""
    (at,) = np.nonzero(words.traits & (UNKNOWN | VERB_FORM))
    is_small = words.has(at, PREPOSITION)
    is_plain = words.joins(at, PREPOSITION | NOUN) & ~words.shows(at, PROPER | PERSON)
    # I like it; they freak him out.
    is_placed = words.has(at - 1, SUBJECT | MODAL | DO * is_small)
    is_placed |= ~is_small & words.joins(at + 1, OBJECT) & ~words.shows(at + 1, REFLEXIVE)
    words.tags[at[is_plain & is_placed & (is_small | words.shows(at, UNKNOWN))]] = VERB
    at = at[words.shows(at, VERB_FORM) & words.has(at, NOMINAL)]
    traits, is_adjective = words.traits[at], words.tags[at] == ADJECTIVE
    before = np.where(words.marked(at, r.PUNCTUATION), 0, words.tags[at - 1])
    after = np.where(words.marked(at + 1, r.PUNCTUATION), EDGE, words.tags[at + 1])

    def of(bits: int) -> Mask:
        return np.asarray(traits & bits != 0)

    def follows(tags: int) -> Mask:
        return np.asarray(before & tags != 0)

    likely = of(MOSTLY_VERB) & ~of(PERSON) & ~(is_adjective & of(BASE))
    has_object = after & (OPENER | OBJECT | HER) != 0
    follows_verb = words.shows(at - 1, MOSTLY_VERB) & ~words.shows(at - 1, PERSON | BASE | THIRD)
    follows_noun = follows(NOUN) & ~follows_verb
    follows_person = follows(NOUN) & words.shows(at - 1, PERSON | PROPER)
    follows_plural = words.shows(at - 1, PLURAL)
    is_free = (before == 0) | follows(EDGE | AND | SUBORDINATOR)
    precedes_verb = (after & AUXILIARY != 0) & ~words.shows(at + 1, NONFINITE)
    # "Her" is passed over here, and settled once its neighbours are.
    modifies = follows(OPENER | APOSTROPHE_S | ADJECTIVE) | (follows(PREPOSITION) & ~of(ING))
    modifies |= follows(HER) & ~words.shows(at - 2, CAUSING) & ~has_object

    is_verb = follows(SUBJECT | WHO) | (after == OBJECT) & ~follows(OPENER)
    is_verb |= follows(WHOLE | THAT) & (likely | has_object)
    is_verb |= of(BASE) & (follows(MODAL) | (follows(TO | DO) & (likely | has_object)))
    is_verb |= of(BASE) & follows(TO) & ~is_adjective & (after & (NOUN | EDGE) == 0)
    is_verb |= of(BASE) & (follows(OBJECT | HER)) & words.shows(at - 2, CAUSING) & likely
    is_verb |= of(BASE) & is_free & ~precedes_verb & (has_object | (likely & follows(AND)))
    is_verb |= of(BASE) & follows_noun & ~precedes_verb & (
        (follows_plural & (likely | has_object | (follows_person & ~is_adjective & ~of(PERSON))))
        | (follows_person & likely)
    )  # fmt: skip
    is_verb |= of(THIRD) & ~precedes_verb & (follows_noun | is_free) & (
        has_object | (likely & ~follows(EDGE)) | (follows_person & ~follows_plural & ~of(PERSON))
    )  # fmt: skip
    # A man in black walks.
    is_worn = (
        follows(ADJECTIVE) & words.has(at - 2, PREPOSITION) & words.shows(at - 3, PERSON | PASSIVE)
    )
    # Girls in white dresses; a girl in white dress.
    is_worn &= ~words.shows(at - 3, PERSON) | np.where(
        words.shows(at - 3, PLURAL), ~of(THIRD), ~of(BASE)
    )
    is_verb |= is_worn & likely & ~precedes_verb
    is_inflected = of(PAST | PARTICIPLE | ING) & ~(of(BASE) & ~likely)
    # Wearing torn jeans; the prince, dressed.
    describes = (follows_verb | follows(HAVE) & of(ING)) & (after & NOMINAL != 0)
    describes &= ~(words.shows(at - 1, BEGINNING) & of(ING))
    describes |= _continues_adjectives(words, at) & ~has_object
    is_verb |= is_inflected & ~modifies & ~describes & ~(follows(BE) & of(STATE))
    is_verb |= is_inflected & follows(ADJECTIVE) & (after & NOMINAL == 0) & ~of(ING)
    words.tags[at[is_verb]] = VERB
    is_modifier = ~is_verb & is_inflected & ~of(BASE) & ((after & NOMINAL != 0) | of(STATE))
    words.tags[at[is_modifier]] = ADJECTIVE


def _continues_adjectives(words: Tagged, at: Slots) -> Mask:
    """A kind and trusted friend; she is calm, determined and strong. Not: he was old and died."""
    has_and = words.has(at - 1, AND)
    earlier = at - 1 - has_and
    opens_phrase = words.has(earlier - 1, OPENER)
    is_quality = words.has(earlier, ADJECTIVE) | words.shows(earlier, STATE)
    is_quality |= opens_phrase & words.shows(earlier, PARTICIPLE) & ~words.shows(earlier, BASE)
    is_quality &= ~words.has(earlier - 1, SUBJECT | HAVE | NOUN | PREPOSITION)
    is_modifier = opens_phrase & words.shows(at, PARTICIPLE) & words.joins(at + 1, NOMINAL)
    is_listed = has_and | words.marked(at, r.COMMA)
    return np.asarray(is_listed & is_quality & (words.shows(at, STATE) | is_modifier))


def _settle_by_what_follows(words: Tagged) -> None:
    at = np.flatnonzero(words.tags == HER)
    # Made her happy; gave her two.
    is_last = words.has(at + 1, ADJECTIVE) & ~words.joins(at + 2, NOMINAL | AND)
    is_last &= words.has(at - 1, VERB) & ~words.marked(at + 2, r.COMMA)
    is_last |= _precedes_a_time(words, at) & words.has(at - 1, VERB | TO)
    words.tags[at] = np.where(words.joins(at + 1, NOMINAL) & ~is_last, MY, OBJECT)

    at = np.flatnonzero(words.tags == THAT)
    opens_clause = words.has(at - 1, VERB) & ~words.joins(at + 1, EDGE | PREPOSITION)
    is_relative = words.has(at - 1, NOUN | WHOLE) & words.joins(at + 1, VERB | AUXILIARY)
    words.tags[at] = np.select(
        [
            is_relative,
            words.joins(at + 1, NOMINAL) & ~(opens_clause & words.shows(at + 1, PROPER | PLURAL)),
            words.joins(at + 1, PRONOUN | OPENER | NOMINAL | PREPOSITION | SUBORDINATOR),
        ],
        [WHO, ARTICLE, SUBORDINATOR],
        WHOLE,
    )
    # This is; many say.
    at = np.flatnonzero(words.tags & OPENER)
    words.tags[at[words.has(at + 1, AUXILIARY | VERB | PREPOSITION | EDGE | AND)]] = WHOLE


_FORMS = {"base": BASE, "third": THIRD, "past": PAST, "participle": PARTICIPLE, "ing": ING}


@cache
def _closed_words() -> dict[str, tuple[int, int]]:
    listed = {word: (tag, 0) for name, tag in _TAGGED.items() for word in word_class(name)}
    return listed | {word: own for words, own in _SINGLE_WORDS.items() for word in words.split()}


@cache
def _listed_traits() -> dict[str, int]:
    traits: dict[str, int] = {}
    for name, bit in _WORD_TRAITS.items():
        for word in word_class(name):
            traits[word] = traits.get(word, 0) | bit
    return traits


@cache
def _words_in_ly() -> frozenset[str]:
    return word_class("adjectives_in_ly") | word_class("nouns_in_ly")
