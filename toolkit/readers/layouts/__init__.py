"""The known layouts. A new one is a module with a `LAYOUT`, and a line in `LAYOUTS`."""

from toolkit.errors import SkewlensError
from toolkit.readers.job import Job, Layout
from toolkit.readers.layouts import nli

# The first that recognises the sources reads them.
LAYOUTS: list[Layout] = [
    nli.LAYOUT,
]


def choose_layout(job: Job) -> Layout:
    for layout in LAYOUTS:
        if layout.name == job.options.layout or layout.recognises(job):
            return layout
    raise SkewlensError(f"{job.files[0].name} is in no known layout.")
