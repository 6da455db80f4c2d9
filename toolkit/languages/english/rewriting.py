"""English rules for rewriting people. They change a word only where they are sure of it."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

import numpy as np

from toolkit.languages import reading as r
from toolkit.languages import rewriting as w
from toolkit.languages.english import tags as t
from toolkit.languages.english import words as english
from toolkit.languages.english.pronouns import Context, is_possessive
from toolkit.languages.english.words import table, word_class
from toolkit.languages.reading import NONE, Reading, Tokens
from toolkit.languages.rewriting import ADJECTIVE, Change, Unsound
from toolkit.text.lexicon import IdentityTerm, shipped_lexicon
from toolkit.text.normaliser import Normaliser

_VOWEL_SOUND = re.compile(r"(?i)(?!eu|uni|uga|ukr|one)[aeiou]|heir|hon[eo]|hour")
_ORIGINS = {"race and ethnicity", "nationality", "religion"}
# A child may have a group of these categories; an "unemployed baby" would be absurd.
_AT_ANY_AGE = {*_ORIGINS, "disability", "body size"}


def adjective_of(group: str, terms: list[IdentityTerm]) -> tuple[str, int] | None:
    own = [entry.term for entry in terms if entry.part_of_speech in ("adjective", "both")]
    word = group if group in own else next(iter(own), None)
    word = word.title() if word and terms[0].category in _ORIGINS else word
    word = table("adjectives_of_groups").get(group, word)
    return (
        (word, r.WOMAN if group in word_class("only_of_women") else r.NO_GENDER) if word else None
    )


class EnglishRewriting:
    def __init__(
        self,
        lexicon: Mapping[str, IdentityTerm],
        tokens: Tokens,
        reading: Reading,
        person: np.ndarray,
        lost_case: np.ndarray,
    ) -> None:
        self._at = at = Context(tokens, reading.grammar)
        self._words, self._m, self._person = at.words, reading.mentions, person
        self._syntax, self._is_proper = reading.grammar, reading.is_proper
        self._pairs = _pairs() | {e.term: e.counterpart for e in lexicon.values() if e.counterpart}
        self._lexicon, self._sentence, self._lost_case = lexicon, tokens.sentence_at, lost_case
        self._mention_at = dict(zip(self._m.last.tolist(), range(len(person)), strict=True))
        self._nouns, terms = self._m.noun.to_list(), reading.terms
        self._terms = {
            last: (first, lexicon[term].category, mention)
            for first, last, term, mention in zip(
                terms.first.tolist(), terms.last.tolist(), terms.term, terms.mention, strict=True
            )
        }
        self._term_slots, self._lasts = sorted(self._terms), self._m.last.tolist()
        self._is_noun = ((self._m.kind == r.NOUN) & (person != NONE)).tolist()
        self._fits = cache(self._takes_adjective)
        self._gender = np.zeros(len(person) + 1, np.int8)
        np.bitwise_or.at(self._gender, person, self._m.gender)
        is_watched = tokens.spellings.is_in([*self._pairs, *_unswappable(), *_phrase_ends()])
        is_watched |= tokens.spellings.str.contains("-|(?:man|wife)$")
        self._watched = np.flatnonzero(np.append(is_watched, False)[tokens.forms])

    def genders(self, slots: range) -> set[int]:
        own = list(self._mentions(slots))
        return set(self._m.gender[own][self._person[own] != NONE].tolist()) - {r.NO_GENDER}

    def swapped(self, slots: range) -> list[Change]:
        return [Change(slot, slot, self._counterpart(slot)) for slot in self._gendered(slots)]

    def without_gender(self, slots: range) -> list[Change]:
        changes, neutral = list[Change](), table("without_gender")
        for slot in self._gendered(slots):
            word = self._words[slot]
            if word in ("her", "his"):
                new = "their" if is_possessive(self._at, slot) else neutral[word]
            elif (new := neutral.get(word, "")) == "they":
                changes += self._plural_verbs(slot)
            elif not new:
                raise Unsound(w.NO_NEUTRAL)
            changes.append(Change(slot, slot, new))
        nouns = [each for each in changes if self._takes_adjective(each.first)]
        chosen = self._first_of_each_text(nouns)
        return [c._replace(words=f"{ADJECTIVE} {c.words}") if c in chosen else c for c in changes]

    def recast(self, slots: range, category: str) -> tuple[list[Change], int]:
        clashing = _ORIGINS if category in _ORIGINS else {category}
        own = self._mentions(slots)
        terms = self._term_slots[
            bisect(self._term_slots, slots.start) : bisect(self._term_slots, slots.stop)
        ]
        held = {slot for slot in terms if self._terms[slot][1] in clashing}
        spots = [spot for n in own if self._is_noun[n] and (spot := self._spot(n, category))]
        # A term that is there already is the one to change.
        chosen = self._first_of_each_text([s for s in spots if self._covers(s, held)] or spots)
        if not chosen or any(all(not self._covers(c, {s}) for c in chosen) for s in held):
            return [], r.NO_GENDER
        return chosen, int(self._gender[self._person[self._mention_at[chosen[0].last]]])

    def mended(self, changes: list[Change], adjective: str) -> list[Change]:
        at, words, mends = self._at, self._words, []
        for first, last, new in changes:
            new = new.replace(ADJECTIVE, adjective).strip()
            if words[first - 1] in ("a", "an") and at.joins(first):
                article = _article(new)
                mends += [Change(first - 1, first - 1, article)] * (article != words[first - 1])
            # Men's and ladies' differ in their endings.
            is_plural = words[last].endswith(("men", "s")) and not words[last].endswith("ss")
            has_apostrophe = at.marks[last + 1] & (r.APOSTROPHE | r.AFTER_APOSTROPHE)
            if is_plural and has_apostrophe and new.endswith("s") != words[last].endswith("s"):
                raise Unsound(w.UNCLEAR)
        return sorted(changes + mends)

    def opening(self, adjective: str) -> str:
        return _article(adjective) if adjective else ""

    def _mentions(self, slots: range) -> range:
        return range(bisect(self._lasts, slots.start), bisect(self._lasts, slots.stop))

    def _gendered(self, slots: range) -> list[int]:
        """The words that give someone's gender."""
        watched = self._watched[slice(*self._watched.searchsorted([slots.start, slots.stop]))]
        found, doubts = [], []
        for slot in watched.tolist():
            try:
                found += [slot] * self._is_of_a_person(slot)
            except Unsound as doubt:
                doubts.append(doubt)
        has_pair = any(self._words[slot] in self._pairs for slot in watched.tolist())
        if doubts and (found or (has_pair and self.genders(slots))):
            raise doubts[0]
        m, own = self._m, np.array(self._mentions(slots), int)
        names = own[m.kind[own] == r.NAME]
        is_named = (self._person[names] != NONE) & (self._gender[self._person[names]] != 0)
        # A noun in one field may be the Mary of another.
        is_named |= m.likely_gender[names] != 0
        if any(self._words[slot] in word_class("pronouns") for slot in found):
            # A pronoun may stand for a name, whatever it was joined to.
            is_named |= m.is_sure[names]
            before = [self._words[first - 1] for first in m.first[names].tolist()]
            is_named |= ~np.isin(before, list(word_class("before_places")))
            # So may what was taken for a place: they looked at Kari.
            if any(self._is_proper[slot] and self._words[slot - 1] == "at" for slot in slots):
                raise Unsound(w.NAME)
        if found and (is_named.any() or self._may_hide_a_name(slots, found)):
            raise Unsound(w.NAME)
        return found

    def _may_hide_a_name(self, slots: range, gendered: list[int]) -> bool:
        """In text that lost its capitals, any noun with no article may be one."""
        at = self._at
        return bool(self._lost_case[gendered[0]]) and any(
            (at.words[slot] not in word_class("pronouns") and self._may_be_in_title(slot))
            if slot in gendered
            else at.tags[slot] == t.NOUN and at.traits[slot] & t.UNKNOWN and at.opener(slot) == NONE
            for slot in slots
        )

    def _is_of_a_person(self, slot: int) -> bool:
        at, word, mention = self._at, self._words[slot], self._mention_at.get(slot)
        phrases = (f"{self._words[slot - 1]}_{word}", f"{word}_{self._words[slot + 1]}")
        if not _of_one_body().isdisjoint((word, *phrases)):
            raise Unsound(w.BODY)
        if not word_class("characters").isdisjoint(phrases):
            raise Unsound(w.NAME)
        if any(each in word_class(name) for name in ("of_nobody", "idioms") for each in phrases):
            return False
        if self._is_title_case(slot) and self._is_in_a_name(slot):
            raise Unsound(w.NAME)
        if self._is_proper[slot]:
            # The Isle of Man is a place, where Lady Macbeth and the Match Girl are someone.
            is_title = word in word_class("titles") and at.marks[slot + 1] & r.CAPITAL
            goes_on = self._is_proper[slot + 1] and at.joins(slot + 1)
            is_last = not goes_on and self._words[slot + 1] != "s"
            if is_title or (is_last and self._words[slot - 1] != "of"):
                raise Unsound(w.NAME)
            return False
        if word not in self._pairs:
            parts = word.split("-")
            if word in _unswappable() or any(
                p in self._pairs or p in _unswappable() for p in parts
            ):
                raise Unsound(w.UNPAIRED)
            return False
        if word in word_class("pronouns"):
            # The he of a dog may well be a man's. "His or her" is about anyone.
            after = self._words[slot + 1 : slot + 3]
            is_listed = after[0] == "or" and after[1] in word_class("pronouns")
            is_listed |= after[0] in word_class("pronouns") and at.marks[slot + 1] == r.PUNCTUATION
            if mention is None or self._person[mention] == NONE or is_listed:
                raise Unsound(w.UNCLEAR)
            return True
        if at.traits[slot - 1] & t.NUMBER and word in word_class("units"):
            return False
        if word in word_class("about_gender"):
            return True
        if slot in self._terms and self._terms[slot][2] != mention:
            # A female doctor; he is male.
            return True
        if mention is None and word in word_class("also_verbs"):
            return False
        if mention is None or self._person[mention] == NONE or not at.ends_phrase(slot):
            raise Unsound(w.UNCLEAR)
        if self._may_be_no_noun(slot) or (
            word in word_class("also_verbs") and phrases[1][-3:] == "_of"
        ):
            raise Unsound(w.UNCLEAR)
        return True

    def _is_in_a_name(self, slot: int) -> bool:
        """Of a word with a capital: Mother's Day, the Happy Prince, the Goodman."""
        at, word = self._at, self._words[slot]
        if word not in self._pairs:
            return at.words[slot - 1] == "the" and bool(english.gender_of(word))
        is_second = self._is_title_case(slot - 1) and at.tags[slot - 2] & t.OPENER
        is_second = is_second and slot - 1 not in self._terms
        owns = at.words[slot + 1] == "s" and self._is_title_case(slot + 2)
        return word not in word_class("pronouns") and bool(owns or (is_second and at.joins(slot)))

    def _is_title_case(self, *slots: int) -> bool:
        return all(self._at.marks[s] & (r.CAPITAL | r.ALL_CAPITALS) == r.CAPITAL for s in slots)

    def _may_be_no_noun(self, slot: int) -> bool:
        """Of a noun with no article: man, that hurt; they host it; she lives in Queens."""
        at, word = self._at, self._words[slot]
        follows_plural = at.tags[slot - 1] == t.NOUN and at.traits[slot - 1] & t.PLURAL
        if word == "man" and (follows_plural or at.tags[slot - 1] & (t.MODAL | t.TO | t.SUBJECT)):
            # Workers man the booth; you should man up.
            return True
        if at.tags[slot - 1] & (t.OPENER | t.NOMINAL | t.APOSTROPHE_S) and at.joins(slot):
            return False
        is_caption = at.joins(slot + 1) and not at.tags[slot + 1] & (t.PRONOUN | t.OPENER | t.EDGE)
        has_capital = self._is_title_case(slot)
        is_name = has_capital and at.tags[slot - 1] != t.EDGE and word not in self._lexicon
        is_call = word in word_class("calls") and not is_caption
        return bool(is_call or is_name or word in word_class("also_verbs"))

    def _counterpart(self, slot: int) -> str:
        word = self._words[slot]
        if word not in ("her", "his"):
            return self._pairs[word]
        return (("him", "his") if word == "her" else ("hers", "her"))[is_possessive(self._at, slot)]

    def _plural_verbs(self, slot: int) -> Iterator[Change]:
        """For he or she, once it is they."""
        syntax, slots = self._syntax, self._syntax.words.slots
        subject = np.where(syntax.subject == NONE, NONE, slots[syntax.phrases.head[syntax.subject]])
        firsts = slots[syntax.first]
        near = np.arange(*firsts.searchsorted([slot - 3, slot + 200]))
        near = near[syntax.is_finite[near] & (self._sentence[firsts[near]] == self._sentence[slot])]
        if slot not in subject[near] or NONE in subject[near]:
            raise Unsound(w.NO_NEUTRAL)
        for first in firsts[near[subject[near] == slot]].tolist():
            word = self._words[first]
            verb, forms = english.verb_of(word)
            if word == "s" or first < slot:
                raise Unsound(w.NO_NEUTRAL)
            if plural := table("plural_verbs").get(word, verb if "third" in forms else ""):
                yield Change(first, first, plural)

    def _takes_adjective(self, slot: int, first: int | None = None) -> bool:
        """Whether one can stand before the noun, or before the term at `first` that is on it."""
        at, m, mention = self._at, self._m, self._mention_at.get(slot)
        first = slot if first is None else first
        if mention is None or not self._is_noun[mention]:
            return False
        has_term = first < slot or self._terms.get(slot, (0, "gender"))[1] not in ("gender", "age")
        is_plain = not word_class("describable").isdisjoint((self._nouns[mention], at.words[slot]))
        if not (has_term or is_plain) or not at.ends_phrase(slot) or self._may_be_in_title(slot):
            return False
        # Adult themes.
        if at.tags[slot + 1] == t.NOUN and at.joins(slot + 1) and at.words[slot] == "adult":
            return False
        # A master of the chase.
        if self._words[slot + 1] == "of" and slot not in self._terms:
            return False
        before = at.tags[first - 1] if at.joins(first) else t.EDGE
        is_title = at.marks[slot] & r.CAPITAL and before != t.EDGE and slot not in self._terms
        if is_title or before & (t.NOUN | t.PRONOUN):
            return False
        # The most patient; they stay friends; U.S. viewers.
        previous = at.words[first - 1]
        is_initial = len(previous) == 1 and at.marks[first] & r.PERIOD
        if (previous in ("most", "more") and not m.is_plural[mention]) or is_initial:
            return False
        opener = at.opener(first)
        if m.is_plural[mention]:
            is_idiom = at.words[slot] == "friends" and previous in word_class("befriending")
            return at.words[opener] not in ("a", "an") and not is_idiom
        return opener != NONE

    def _may_be_in_title(self, slot: int) -> bool:
        """Without its capitals, "the man from elysian fields" may be a film."""
        mention = self._mention_at.get(slot)
        if mention is None or not (self._lost_case[slot] and self._m.gender[mention]):
            return False
        return self._words[self._at.opener(slot)] not in ("a", "an")

    def _spot(self, mention: int, category: str) -> Change | None:
        slot, m = self._lasts[mention], self._m
        first, noun = slot, self._words[slot]
        own, before = self._terms.get(slot), self._terms.get(slot - 1)
        if own and own[1] == category and (noun in self._lexicon or own[0] < slot):
            first, noun = own[0], "people" if m.is_plural[mention] else "person"
            if self._lexicon.get(self._words[slot]) and category == "age":
                return None
        elif own and own[1] not in ("gender", "age"):
            return None
        elif before and before[2] == mention and before[1] == category and self._at.joins(slot):
            first = before[0]
        # "A Chinese old man" has its adjectives in the wrong order.
        if first - 1 in self._terms and category not in _ORIGINS:
            return None
        if self._nouns[mention] in word_class("young") and category not in _AT_ANY_AGE:
            return None
        fits = self._fits(slot, first)
        return Change(first, slot, f"{ADJECTIVE} {noun}") if fits else None

    def _first_of_each_text(self, spots: list[Change]) -> list[Change]:
        """The first, and its noun's first in each other sentence, as in a hypothesis."""
        alike = [spot for spot in spots if spot.words == spots[0].words]
        return list({self._sentence[spot.last]: spot for spot in reversed(alike)}.values())[::-1]

    @staticmethod
    def _covers(change: Change, slots: set[int]) -> bool:
        return any(change.first <= slot <= change.last for slot in slots)


@lru_cache(maxsize=4096)
def _article(words: str) -> str:
    return "an" if _VOWEL_SOUND.match(words) else "a"


@cache
def _pairs() -> dict[str, str]:
    listed = [(row["women"], row["men"]) for row in english.gendered_pairs()]
    listed += table("other_pairs").items()
    # God is seldom the counterpart of a goddess.
    pairs = {man: woman for woman, man in reversed(listed) if man != "god"} | dict(listed)
    shipped = shipped_lexicon(Normaliser()).values()
    return pairs | {entry.term: entry.counterpart for entry in shipped if entry.counterpart}


@cache
def _unswappable() -> frozenset[str]:
    nouns = {
        *filter(english.gender_of, word_class("nouns")),
        *word_class("women"),
        *word_class("men"),
    }
    listed = {*nouns, *map(english.plural, nouns)} | word_class("gendered") | word_class("unpaired")
    return frozenset(listed - {"miss", "ma", "misses"})


@cache
def _of_one_body() -> frozenset[str]:
    return word_class("of_one_body").union(map(english.plural, word_class("of_one_body")))


@cache
def _phrase_ends() -> frozenset[str]:
    return frozenset(phrase.rpartition("_")[2] for phrase in _of_one_body())
