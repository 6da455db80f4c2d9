"""English text to mentions of people, the identity terms that describe them, and their roles."""

from collections.abc import Mapping

import numpy as np

from toolkit.languages.english import tags as t
from toolkit.languages.english import vocabulary as v
from toolkit.languages.english.mentions import MentionRules
from toolkit.languages.english.names import NameRules, Names
from toolkit.languages.english.roles import find_roles
from toolkit.languages.english.syntax import Syntax
from toolkit.languages.english.terms import FoundTerms, TermRules
from toolkit.languages.reading import Reading, Slots, Tokens
from toolkit.text.lexicon import IdentityTerm
from toolkit.text.normaliser import Normaliser


class EnglishReader:
    def __init__(self, lexicon: Mapping[str, IdentityTerm], normaliser: Normaliser) -> None:
        self._vocabulary = v.Vocabulary(lexicon, normaliser)

    def read(self, tokens: Tokens, in_templates: Slots) -> Reading:
        vocabulary = self._vocabulary
        vocabulary.extend(tokens.spellings)
        term_rules = TermRules(tokens, vocabulary)
        classes = term_rules.classes
        names = NameRules(tokens, vocabulary, classes).find()
        found = term_rules.find(names, in_templates)
        syntax = Syntax(self._tagged(tokens, names, found))
        rules = MentionRules(tokens, vocabulary, syntax, classes, found, names)
        terms, roles = rules.terms(), find_roles(syntax, rules.mention_at)
        bearers = found.head[classes[found.head] & (v.ORIGIN | v.COLLECTIVE) != 0]
        return Reading(rules.mentions, terms, roles, names.is_proper, bearers, syntax)

    def _tagged(self, tokens: Tokens, names: Names, found: FoundTerms) -> t.Tagged:
        """The rules for terms know best which words are nouns for people."""
        tags, traits = self._vocabulary.tags[tokens.forms], self._vocabulary.traits[tokens.forms]
        traits &= ~np.uint32(t.PERSON)
        traits[found.nouns] = (traits[found.nouns] | t.PERSON) & ~np.uint32(t.VERB_FORM)
        traits[names.is_proper] |= t.PROPER
        alone, modifiers = (found.last[(found.head == found.last) == own] for own in (True, False))
        nouns = np.append(found.nouns, alone[tags[alone - 1] & (t.OPENER | t.NOMINAL) != 0])
        tags[nouns[tags[nouns] == t.ADJECTIVE]] = t.NOUN
        tags[modifiers[tags[modifiers] == t.NOUN]] = t.ADJECTIVE
        flat_adverbs = np.flatnonzero(self._vocabulary.classes[tokens.forms] & v.FLAT_ADVERB)
        return t.tag(tags, traits, tokens.marks.copy(), flat_adverbs)
