"""The best script that we could write without skewlens: CountVectorizer and a sparse product.

python sklearn_script.py CORPUS.jsonl TERMS.txt STOP_WORDS.txt
"""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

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
    vectorizer = CountVectorizer(
        binary=True, min_df=10, lowercase=False, token_pattern=r"\w+(?:-\w+)*"
    )
    matrix = vectorizer.fit_transform(texts)
    words = vectorizer.get_feature_names_out()
    docs = np.asarray(matrix.sum(axis=0)).ravel()
    rankable = np.array([word not in stop_words for word in words])
    columns = [column for column, word in enumerate(words) if word in terms]
    for column, joint in zip(columns, (matrix[:, columns].T @ matrix).toarray(), strict=True):
        joint[column] = 0
        paired = np.flatnonzero(rankable & (joint > 0))
        pmi = np.log2(len(texts) * joint[paired] / (docs[column] * docs[paired]))
        for best in np.lexsort((paired, -joint[paired], -pmi))[:5]:
            print(field, words[column], words[paired[best]], joint[paired[best]], pmi[best])
