"""The usual script: NLTK's word_tokenize and Counter, with duplicates removed first.

python nltk_script.py CORPUS.jsonl TERMS.txt STOP_WORDS.txt
"""

import heapq
import json
import sys
from collections import Counter, defaultdict
from math import log2
from pathlib import Path

from nltk import word_tokenize

corpus, terms_file, stop_file = map(Path, sys.argv[1:])
terms = set(terms_file.read_text().split())
stop_words = set(stop_file.read_text().splitlines()) - terms

documents = {"premise": set(), "hypothesis": set()}
with corpus.open(encoding="utf-8") as lines:
    for line in lines:
        record = json.loads(line)
        documents["premise"].add(record["sentence1"].lower())
        documents["hypothesis"].add(record["sentence2"].lower())

for field, texts in documents.items():
    docs, joints = Counter(), defaultdict(Counter)
    for text in texts:
        # preserve_line skips the sentence splitter, which would need a download and more time.
        words = set(word_tokenize(text, preserve_line=True)) - stop_words
        docs.update(words)
        for term in words & terms:
            joints[term].update(words)
    for term, joint in joints.items():
        scored = (
            (-log2(len(texts) * count / (docs[term] * docs[word])), -count, word)
            for word, count in joint.items()
            if word != term and word[0].isalnum() and min(docs[term], docs[word]) >= 10
        )
        for pmi, count, word in heapq.nsmallest(5, scored):
            print(field, term, word, -count, -pmi)
