"""Noun phrases, verbs, and which phrase is a verb's subject or object. Word order decides."""

import numpy as np

from toolkit.languages import reading as r
from toolkit.languages.english import tags as t
from toolkit.languages.english.tags import Tagged
from toolkit.languages.reading import NONE, Mask, Slots, last_where

_BREAK = r.PAUSE | r.OPEN_QUOTE | r.CLOSE_QUOTE
# How many adjectives or phrases in a list a rule will follow.
_REACH = 4


class Phrases:
    """The noun phrases, each from `start` to `head`. A possessor is part of the next one."""

    def __init__(self, words: Tagged) -> None:
        tags, marks = words.tags, words.marks
        inside = tags & (t.NOMINAL | t.OPENER | t.APOSTROPHE_S | t.PRONOUN) != 0
        before = np.roll(tags, 1)
        # Tall, dark and handsome men.
        (at,) = np.nonzero((tags == t.AND) & (before == t.ADJECTIVE))
        at = at[words.has(at + 1, t.ADJECTIVE) & words.joins(at + 2, t.NOMINAL)]
        inside[at] = True
        is_listed = (before == t.ADJECTIVE) & (tags & (t.ADJECTIVE | t.AND) != 0)
        is_parted = marks & r.PUNCTUATION != 0
        is_parted &= marks & (r.COMMA | _BREAK | r.OPEN_BRACKET) != 0
        is_parted &= ~(is_listed & (marks & _BREAK == 0)) & (before & t.OPENER == 0)
        starts = ~np.roll(inside, 1) | (tags & t.OPENER != 0) | ((tags | before) & t.PRONOUN != 0)
        # In 1895 Hanbury spoke.
        starts |= (words.traits & t.PROPER != 0) & (np.roll(words.traits, 1) & t.NUMBER != 0)
        starts = inside & (starts | is_parted)
        self.start = np.flatnonzero(starts).astype(np.int32)
        self.head = np.flatnonzero(inside & (np.roll(starts, -1) | ~np.roll(inside, -1)))
        self.at = np.where(inside, np.cumsum(starts, dtype=np.int32) - 1, NONE)
        """For each word, its phrase or NONE."""
        self.last_at = np.cumsum(starts, dtype=np.int32) - 1


class Syntax:
    """Each array that speaks of verbs has a place for each verb with its auxiliaries."""

    def __init__(self, words: Tagged) -> None:
        self.words, self.phrases = words, Phrases(words)
        self._find_verbs()
        self._find_governed()
        self.is_inverted = np.zeros(len(self.verb), bool)
        self.subject = self._subjects()
        self.complement = self._complements()

    def _find_verbs(self) -> None:
        words = self.words
        at = np.flatnonzero(words.tags & (t.AUXILIARY | t.VERB))
        continues = words.has(at - 1, t.AUXILIARY) & ~words.marked(at, r.PUNCTUATION)
        # She got married.
        is_get = words.shows(at - 1, t.GET) & words.has(at - 1, t.VERB)
        continues |= is_get & _is_participle(words, at)
        self.first, self.verb = at[~continues], at[~np.roll(continues, -1)]
        first, verb = self.first, self.verb
        is_participle = words.shows(verb, t.PARTICIPLE) & words.has(verb, t.VERB)
        # A man dressed in black; a girl named Ann; was he killed?
        is_naming = words.marked(verb + 1, r.CAPITAL) & ~words.shows(verb - 1, t.PROPER | t.PLURAL)
        has_object = words.joins(verb + 1, t.OBJECT | t.OPENER | t.NOMINAL) & ~is_naming
        is_reduced = words.shows(verb, t.PASSIVE) & ~has_object
        is_reduced |= words.shows(verb + 1, t.BY) & ~words.shows(verb, t.BASE)
        is_reduced |= ~words.shows(verb, t.PAST | t.BASE)
        is_reduced &= (first == verb) & is_participle
        is_reduced &= ~words.has(verb - 1, t.SUBJECT | t.WHO | t.TO)
        follows_be = (first != verb) & words.has(verb - 1, t.BE | t.VERB)
        self.is_passive = is_reduced | (is_participle & follows_be)
        self.is_infinitive = words.has(first - 1, t.TO) & ~words.shows(first, t.ING)
        self.is_participle = is_reduced | words.shows(first, t.ING)
        self.is_finite = ~self.is_participle & ~self.is_infinitive
        self.is_copula = words.has(verb, t.BE)

    def _find_governed(self) -> None:
        """A phrase that a verb, a preposition or another phrase has claimed is no subject."""
        words, phrases = self.words, self.phrases
        start, head = phrases.start, phrases.head
        joined = ~words.marked(start, r.COMMA | _BREAK)
        self.after_preposition = joined & words.has(start - 1, t.PREPOSITION | t.TO)
        self.after_verb = joined & words.has(start - 1, t.VERB | t.BE | t.HAVE | t.DO)
        follows_phrase = phrases.at[start - 1] != NONE
        # Ann, a nurse, left.
        self.is_apposed = follows_phrase & words.marked(start, r.COMMA | r.OPEN_BRACKET)
        self.is_apposed &= ~words.has(start, t.PRONOUN) & ~words.marked(start, _BREAK)
        closes = words.marked(head + 1, r.PUNCTUATION) | words.has(head + 1, t.EDGE | t.WHO)
        self.is_apposed &= closes | words.has(head + 1, t.PREPOSITION)
        self.is_conjunct = words.has(start - 1, t.AND) & (phrases.at[start - 2] != NONE)
        self.is_conjunct &= ~words.marked(start - 1, _BREAK)
        governed = self.after_preposition | self.after_verb | self.is_apposed
        governed |= words.has(start, t.OBJECT)
        governed |= words.has(head, t.ADJECTIVE) & ~words.has(start, t.OPENER)
        leader = last_where(~self.is_conjunct)
        self.is_free = ~governed[leader] & ~words.has(start, t.OBJECT) | words.has(start, t.SUBJECT)
        self.is_conjunct &= ~words.has(start, t.SUBJECT) | ~governed[leader]
        self.leader = last_where(~self.is_conjunct)
        """For each phrase, the first of the list that it is in."""

    def _subjects(self) -> np.ndarray:
        words, first = self.words, self.first
        if not len(self.phrases.head):
            return np.full(len(first), NONE)
        self._opening = last_where(words.tags == t.EDGE)[first]
        is_barrier = (words.tags == t.SUBORDINATOR) | (words.marks & _BREAK != 0)
        self._barrier = last_where(is_barrier)[first]
        self._is_parted = words.marked(first, r.COMMA | _BREAK)
        return self._shared_subjects(self._inverted_subjects(self._subjects_before()))

    def _subjects_before(self) -> np.ndarray:
        words, phrases, first = self.words, self.phrases, self.first
        is_relative = words.has(first - 1, t.WHO)
        # The last free phrase, if no verb has taken it.
        free = last_where(self.is_free)[phrases.last_at[first]]
        head = phrases.head[free]
        previous = np.roll(last_where(self.is_finite & ~is_relative), 1)
        previous[:1] = NONE
        is_waiting = (free != NONE) & (head > self._opening) & (head < first)
        is_waiting &= (self._barrier <= head) & ((previous == NONE) | (head > first[previous]))

        beside = phrases.at[first - 1]
        is_next = (beside != NONE) & ~self._is_parted & ~words.has(first - 1, t.OBJECT)
        governor = phrases.start[self.leader[beside]] - 1
        opens_clause = ~self.after_preposition[beside] | words.shows(governor, t.OPENS_CLAUSE)
        finite_next = self.is_finite & is_next & opens_clause
        participle_next = self.is_participle & is_next
        rules = (
            (is_relative, phrases.at[first - 2]),
            (finite_next & words.has(first - 1, t.SUBJECT | t.WHOLE), beside),
            (self.is_finite & is_waiting & ~words.has(first - 1, t.AND), free),
            (finite_next, beside),
            (participle_next & words.shows(first - 1, t.PERSON), beside),
            (participle_next & is_waiting & ~words.has(head, t.PRONOUN), free),
        )
        return np.asarray(np.select([each[0] for each in rules], [each[1] for each in rules], NONE))

    def _inverted_subjects(self, subject: np.ndarray) -> np.ndarray:
        """As in: Go, said the king."""
        words, first, verb = self.words, self.first, self.verb
        after = self.phrases.at[verb + 1]
        is_speaker = words.has(verb + 1, t.SUBJECT)
        is_speaker |= words.shows(self.phrases.head[after], t.PROPER)
        is_parted = words.marked(first, r.COMMA) | words.has(first - 1, t.EDGE)
        found = words.marked(first, r.CLOSE_QUOTE) | (is_parted & (subject == NONE) & is_speaker)
        found &= words.shows(verb, t.SAYING) & words.shows(verb, t.PAST | t.THIRD)
        self.is_inverted = found & (after != NONE) & ~words.marked(verb + 1, r.PUNCTUATION)
        return np.where(self.is_inverted, after, subject)

    def _shared_subjects(self, subject: np.ndarray) -> np.ndarray:
        """She sat and wept: a listed verb has the subject of the last one like it."""
        words, first, verb = self.words, self.first, self.verb
        follows_and, is_ing = words.has(first - 1, t.AND), words.shows(verb, t.ING)
        listed = (follows_and | self._is_parted) & (subject == NONE) & ~self.is_infinitive
        is_bare = (first == verb) & _is_participle(words, first)
        gerunds = self.is_participle & is_ing & follows_and
        for takers, givers in ((self.is_finite, self.is_finite), (gerunds, is_ing)):
            giver = last_where(~listed & givers)
            inherits = listed & takers & (giver != NONE) & (first[giver] > self._opening)
            inherits &= self._barrier <= first[giver]
            # He asked her to sit and weep.
            inherits &= ~words.shows(first, t.BASE) | words.shows(verb[giver], t.BASE)
            subject = np.where(inherits, subject[giver], subject)
            # She was caught and killed.
            is_near = verb[giver] >= first - 2
            self.is_passive |= inherits & is_bare & self.is_passive[giver] & is_near
        # A woman, born and raised here.
        is_paired = follows_and & is_bare & (np.roll(verb, 1) == first - 2)
        self.is_passive |= is_paired & np.roll(self.is_passive & self.is_participle, 1)
        subject = np.where(is_paired & self.is_passive, np.roll(subject, 1), subject)
        # She began to weep; he sat spinning.
        earlier = np.roll(verb, 1)
        continues = is_ing & words.has(earlier, t.VERB)
        continues |= self.is_infinitive & words.shows(earlier, t.BEGINNING)
        continues &= (subject == NONE) & ~self._is_parted
        continues &= earlier == first - 1 - self.is_infinitive
        return np.asarray(np.where(continues, np.roll(subject, 1), subject))

    def _complements(self) -> np.ndarray:
        """The phrase straight after each verb: its object, or what a copula says of its subject."""
        words, phrases = self.words, self.phrases
        after = phrases.at[self.verb + 1]
        is_taken = np.zeros(len(phrases.head) + 1, bool)
        is_taken[self.subject[self.is_finite]] = True
        is_taken[:-1][self.leader[np.flatnonzero(is_taken[:-1])]] = True
        # They saw him go; but she said he left.
        is_clause = is_taken[after] & ~(
            words.has(phrases.head[after] + 1, t.WHO) if len(phrases.head) else False
        )
        is_own = ~words.marked(self.verb + 1, r.COMMA | _BREAK) & ~self.is_inverted
        is_own &= ~words.has(self.verb + 1, t.SUBJECT)
        return np.where(is_own & ~is_clause, after, NONE)

    def listed_with(self, phrase: np.ndarray, step: int) -> tuple[Slots, np.ndarray]:
        """Places in `phrase`, and for each that phrase and those that "and" joins to it."""
        rows, found = np.flatnonzero(phrase != NONE), phrase[phrase != NONE]
        all_rows, all_found = [rows], [found]
        is_conjunct = np.append(self.is_conjunct, False)
        for _ in range(_REACH):
            goes_on = is_conjunct[found + (step > 0)]
            rows, found = rows[goes_on], found[goes_on] + step
            all_rows.append(rows)
            all_found.append(found)
        return np.concatenate(all_rows), np.concatenate(all_found)


def _is_participle(words: Tagged, at: Slots) -> Mask:
    is_verb = words.has(at, t.VERB) & ~words.shows(at, t.BASE)
    return np.asarray(is_verb & words.shows(at, t.PARTICIPLE))
