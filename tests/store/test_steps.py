import pytest
from polars.testing import assert_frame_equal

from toolkit.store.database import macro_call
from toolkit.store.steps import query_in_steps

TEMPORARY_TABLES = "select table_name from duckdb_tables() where temporary"


@pytest.mark.parametrize(
    ("macro", "arguments"),
    [("skews", {"top": None, "examples": 2}), ("skew_groups", {}), ("skew_sizes", {})],
)
def test_the_steps_give_the_macros_rows_and_leave_no_table(demo, macro, arguments):
    with demo.db.session():
        in_steps = query_in_steps(demo.db, macro, **arguments)
        assert not demo.db.values(TEMPORARY_TABLES)
        whole = demo.db.query(f"from {macro_call(macro, **arguments)}")
    assert whole.rows and (in_steps.columns, in_steps.sql) == (whole.columns, whole.sql)
    assert_frame_equal(in_steps.to_polars(), whole.to_polars())
