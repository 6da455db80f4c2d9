"""Roles from a spaCy parse, in place of a language's rules."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

import numpy as np
import polars as pl

from toolkit.core.errors import SkewlensError, require_extra
from toolkit.languages import Language
from toolkit.languages import reading as r
from toolkit.languages.reading import NONE, Roles
from toolkit.pipeline.normalise import clean_column
from toolkit.pipeline.people.finder import People
from toolkit.pipeline.people.sentences import LONGEST_SENTENCE
from toolkit.text.normaliser import normalise

# The labels of spaCy's English models, of its German ones, and of Universal Dependencies.
_SUBJECTS = {"nsubj", "nsubjpass", "sb", "nsubj:pass"}
_PASSIVES = {"auxpass", "nsubjpass", "aux:pass", "nsubj:pass"}
_OBJECTS = {"dobj", "dative", "oa", "da", "obj", "iobj"}
_POSSESSORS = {"poss", "ag", "nmod:poss", "nmod:assmod"}
_MODIFIERS = {"amod", "nk"}
_PREDICATES = {"acomp", "attr", "pd"}
_CLAUSES = {"acl", "relcl", "acl:relcl", "rc"}
_CONJUNCTS = {"conj", "cj"}
_NEGATIONS = {"neg", "ng"}
# spaCy's memory grows with the text that it holds at once.
_SENTENCES_AT_ONCE = 256


@cache
def load_model(model: str) -> Any:
    require_extra("parser", "--parser", "spacy")
    import spacy

    try:
        parse = spacy.load(model, exclude=["ner", "lemmatizer"])
    except OSError as error:
        raise SkewlensError(
            f"spaCy has no model '{model}'. Give a model's folder, or install one: "
            "python -m spacy download en_core_web_sm, or "
            "conda install -c conda-forge spacy-model-en_core_web_sm"
        ) from error
    except ImportError as error:
        raise SkewlensError(f"The model '{model}' needs another package: {error}") from error
    if not parse.has_pipe("parser"):
        raise SkewlensError(f"The model '{model}' has no parser. Try en_core_web_sm.")
    return parse


class Parser:
    def __init__(self, model: str, cleaning: str) -> None:
        self._parse, self._cleaning = load_model(model), cleaning
        self.language: str = self._parse.lang

    def roles(self, sentences: pl.DataFrame, people: People, language: Language) -> Roles:
        """Only sentences that mention someone are parsed."""
        tokens, mentions = people.tokens, people.reading.mentions
        mention_at = np.full(len(tokens.forms), NONE)
        mention_at[mentions.last] = np.arange(len(mentions.last))
        gaps = np.flatnonzero(tokens.forms == NONE)
        asked = np.unique(tokens.sentence_at[mentions.last[people.person != NONE]])
        texts = clean_column(sentences["text"].gather(asked), self._cleaning)[0]
        texts = texts.str.replace_all(r"\s+", " ").str.strip_chars().str.head(LONGEST_SENTENCE)
        words = tokens.spellings.gather(tokens.forms.clip(0)).to_list()
        found = []
        parses = self._parse.pipe(texts, batch_size=_SENTENCES_AT_ONCE)
        for sentence, parse in zip(asked.tolist(), parses, strict=True):
            slots = _align(parse, words, gaps[sentence] + 1, gaps[sentence + 1])
            found += [
                (mention_at[slots[token.i]], role, slots[tied.i], _is_counted(token, tied))
                for token in parse
                if token.i in slots and mention_at[slots[token.i]] != NONE
                for role, tied in _ties(token)
                if tied.i in slots
                for role in [_in_voice(role, tied, language.passive_auxiliaries)]
            ]
        # Where a possessive is no mention of its own, only the rules know whose it is.
        ruled = people.reading.roles
        kept = (ruled.role == r.HAS) & (mentions.place[ruled.mention] != r.POSSESSOR)
        found += zip(*(each[kept].tolist() for each in ruled), strict=True)
        mention, role, slot, is_counted = np.array([*dict.fromkeys(found)], int).reshape(-1, 4).T
        return Roles(mention, role, slot, is_counted > 0)


def _align(parse: Any, words: list[str], start: int, end: int) -> dict[int, int]:
    """For each of spaCy's tokens that overlaps one of ours, that one's slot."""
    text = "".join(token.text for token in parse).lower()
    slot_at: dict[int, int] = {}
    done = 0
    for slot in range(start, end):
        if (place := text.find(words[slot], done)) >= 0:
            done = place + len(words[slot])
            slot_at |= dict.fromkeys(range(place, done), slot)
    slots, place = {}, 0
    for token in parse:
        size = len(normalise(token.text))
        if own := [slot_at[each] for each in range(place, place + size) if each in slot_at]:
            slots[token.i] = own[-1]
        place += len(token.text.lower())
    return slots


def _is_counted(mention: Any, tied: Any) -> bool:
    """Not: she expresses herself; I don't conform."""
    is_negated = any(child.dep_ in _NEGATIONS for child in tied.children)
    return not (mention.morph.get("Reflex") or is_negated)


def _in_voice(role: int, verb: Any, passive_auxiliaries: Collection[str]) -> int:
    """Some models have no label for the passive."""
    if role != r.DOES or "Part" not in verb.morph.get("VerbForm"):
        return role
    helpers = (each.lower_ for each in (verb.head, *verb.children) if each.pos_ == "AUX")
    return r.UNDERGOES if any(word in passive_auxiliaries for word in helpers) else role


def _ties(token: Any) -> Iterator[tuple[int, Any]]:
    for child in token.children:
        if child.dep_ in _MODIFIERS and child.pos_ in ("ADJ", "VERB"):
            yield r.IS, child
        elif child.dep_ in _CLAUSES and _is_about_its_noun(child):
            yield from _of_subject(child)
    # A man and a woman walk.
    while token.dep_ in _CONJUNCTS and token.head.pos_ in ("NOUN", "PROPN", "PRON", "CCONJ"):
        token = token.head
    head = token.head
    if token.dep_ in _SUBJECTS:
        # They made him wait: spaCy takes him for a subject only.
        is_object = head.dep_ == "ccomp" and "Acc" in token.morph.get("Case")
        yield from [(r.UNDERGOES, head.head)] if is_object else _of_subject(head)
    elif token.dep_ in _OBJECTS and head.pos_ in ("VERB", "AUX"):
        yield r.UNDERGOES, head
    elif token.dep_ in _POSSESSORS or "Yes" in token.morph.get("Poss"):
        yield r.HAS, head


def _is_about_its_noun(clause: Any) -> bool:
    """The man who left, and a man leaving; not the man I saw, nor a man named Tom."""
    if subjects := [child for child in clause.children if child.dep_ in _SUBJECTS]:
        return subjects[0].tag_ in ("WP", "WDT") or "Rel" in subjects[0].morph.get("PronType")
    labels = {child.dep_ for child in clause.children}
    return "Part" in clause.morph.get("VerbForm") and "oprd" not in labels


def _of_subject(head: Any, is_passive: bool = False) -> Iterator[tuple[int, Any]]:
    """The role that a clause's head gives its subject, and those of the heads listed with it."""
    labels = {child.dep_ for child in head.children}
    is_participle = head.tag_ == "VBN" and not labels & {"aux", "dobj"}
    is_passive = is_participle and (is_passive or head.dep_ in _CLAUSES)
    is_passive |= bool(labels & _PASSIVES) and "dobj" not in labels
    if head.pos_ == "VERB" and "cop" not in labels:
        yield r.UNDERGOES if is_passive else r.DOES, head
    elif head.pos_ in ("ADJ", "NOUN") and "case" not in labels:
        yield r.IS, head
    for child in head.children:
        has_subject = any(each.dep_ in _SUBJECTS | {"expl"} for each in child.children)
        is_alike = child.pos_ == head.pos_ != "NOUN" or {child.pos_, head.pos_} == {"AUX", "VERB"}
        is_listed = child.dep_ in _CONJUNCTS and is_alike and not has_subject
        is_said = child.dep_ in _PREDICATES and head.pos_ == "AUX" and "expl" not in labels
        is_said &= not labels & _NEGATIONS
        if is_listed or is_said or child.dep_ == "oc":
            yield from _of_subject(child, is_passive)
