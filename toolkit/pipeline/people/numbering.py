"""Numbers for distinct values, which stay the same from batch to batch."""

import numpy as np
import polars as pl


class Numbering:
    """Gives each distinct row of some columns a number."""

    def __init__(self, name: str, **columns: pl.DataType) -> None:
        self._name = name
        self.table = pl.DataFrame(schema={**columns, name: pl.Int32()})

    def __call__(self, rows: pl.DataFrame) -> np.ndarray:
        keys = self.table.columns[:-1]
        rows = rows.select(keys).cast(self.table.select(keys).schema)
        new = rows.unique(maintain_order=True).join(
            self.table, on=keys, how="anti", nulls_equal=True, maintain_order="left"
        )
        number = pl.int_range(pl.len(), dtype=pl.Int32) + len(self.table)
        self.table = pl.concat([self.table, new.with_columns(number.alias(self._name))])
        found = rows.join(self.table, on=keys, how="left", nulls_equal=True, maintain_order="left")
        return found[self._name].to_numpy()


def distinct_sets(
    owner: np.ndarray, item: np.ndarray, owners: int
) -> tuple[list[tuple[int, ...]], np.ndarray]:
    """The distinct sets of items that owners have, and each owner's place among them."""
    pairs = np.sort(owner.astype(np.int64) << 32 | item)
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    owner, item = pairs >> 32, pairs & 2**32 - 1
    starts = np.searchsorted(owner, np.arange(owners + 1))
    # A set is known by the sum of its items' random codes.
    codes = np.random.default_rng(0).integers(2**63, size=int(item.max(initial=0)) + 1)
    sums = np.diff(np.concatenate([[0], np.cumsum(codes[item])])[starts])
    _, samples, which = np.unique(sums, return_index=True, return_inverse=True)
    items = item.tolist()
    return [tuple(items[starts[each] : starts[each + 1]]) for each in samples.tolist()], which
