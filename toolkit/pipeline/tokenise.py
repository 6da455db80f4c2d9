"""Documents to numbered tokens."""

from typing import NamedTuple

import polars as pl

from toolkit.text import TOKEN_PATTERN, WORD_CHARACTER, Spelling, treebank_tokens

_EXACT_BANDS = 20
_BAND_GROWTH = 1.1


class Tokeniser:
    """Splits documents at spaces, and runs the token pattern once on each distinct piece."""

    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self.words = pl.DataFrame(schema={"word": pl.String, "word_id": pl.Int32})

    def tokens(self, documents: pl.DataFrame) -> pl.DataFrame:
        """From doc_id and text: doc_id, token_number, word_id, is_first, continues_phrase."""
        categories = pl.Categorical(pl.Categories.random())
        pieces = (
            documents.select("doc_id", piece=self._split(documents["text"]))
            .explode("piece")
            .with_columns(pl.col("piece").cast(categories))
        )
        distinct = pieces["piece"].unique()
        details = self._describe(distinct.cast(pl.String))
        row_of_code = pl.zeros(len(distinct), pl.UInt32, eager=True).scatter(
            distinct.to_physical(), pl.int_range(len(distinct), dtype=pl.UInt32, eager=True)
        )
        rows = row_of_code.gather(pieces["piece"].to_physical())

        doc_id, index = pl.col("doc_id"), pl.int_range(pl.len(), dtype=pl.Int32)
        starts_document = doc_id.ne_missing(doc_id.shift())
        slot = pl.col("slot")
        return (
            details.pieces[rows]
            .with_columns(pieces["doc_id"])
            .select(
                doc_id,
                joins=pl.col("opens") & pl.col("closes").shift(fill_value=False),
                first_slot="first_slot",
                slot=pl.int_ranges("first_slot", "end_slot", dtype=pl.Int32),
            )
            .explode("slot")
            .drop_nulls("slot")
            .select(
                doc_id,
                token_number=index - (index * starts_document).cum_max(),
                word_id=pl.lit(details.word_ids).gather(slot),
                continues_phrase=pl.col("joins")
                & (slot == pl.col("first_slot"))
                & ~starts_document,
            )
            .with_columns(
                is_first=(doc_id.cast(pl.Int64) * 2**32 + pl.col("word_id")).is_first_distinct()
            )
        )

    def _split(self, texts: pl.Series) -> pl.Series:
        if self._spelling.tokenizer == "treebank":
            return pl.Series([treebank_tokens(text) for text in texts], dtype=pl.List(pl.String))
        return texts.str.split(" ")

    def _describe(self, pieces: pl.Series) -> "_Pieces":
        piece = pl.col("piece")
        if self._spelling.tokenizer == "treebank":
            opens = closes = piece.str.contains(WORD_CHARACTER)
            words = pl.concat_list(pl.when(opens).then(piece)).list.drop_nulls()
        else:
            opens = piece.str.contains(f"^{WORD_CHARACTER}")
            closes = piece.str.contains(f"{WORD_CHARACTER}$")
            words = piece.str.extract_all(TOKEN_PATTERN)
        described = pieces.to_frame("piece").select(words=words, opens=opens, closes=closes)
        size = pl.col("words").list.len().cast(pl.Int32)
        return _Pieces(
            described.select(
                "opens", "closes", first_slot=size.cum_sum() - size, end_slot=size.cum_sum()
            ),
            self._number(described["words"].explode().drop_nulls()),
        )

    def _number(self, tokens: pl.Series) -> pl.Series:
        if self._spelling.stem:
            forms = tokens.unique()
            tokens = tokens.replace(forms, [self._spelling.word(form) for form in forms])
        spelled = tokens.to_frame("word")
        new = spelled.unique().join(self.words, on="word", how="anti").sort("word")
        numbers = pl.int_range(pl.len(), dtype=pl.Int32) + len(self.words)
        self.words = pl.concat([self.words, new.with_columns(word_id=numbers)])
        return spelled.join(self.words, on="word", how="left", maintain_order="left")["word_id"]


class _Pieces(NamedTuple):
    pieces: pl.DataFrame
    """For each piece: whether it opens and closes with a token, and its slots in word_ids."""
    word_ids: pl.Series


def length_band(n_tokens: pl.Expr) -> pl.Expr:
    """Exact for short documents. Long ones are pooled, or each would be alone in its band."""
    pooled = _EXACT_BANDS + (n_tokens / _EXACT_BANDS).log(_BAND_GROWTH).ceil()
    return pl.when(n_tokens <= _EXACT_BANDS).then(n_tokens).otherwise(pooled).cast(pl.Int16)
