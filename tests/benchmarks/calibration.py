"""The full simulations behind docs/significance.md.

python -m tests.benchmarks.calibration snli_1.0_dev.jsonl.gz [--corpora 20]
"""

import argparse
import logging
import tempfile
from pathlib import Path
from statistics import mean

from tests import simulations


def _rates(runs):
    return "; ".join(f"{name} {mean(each):.1%} of {len(each):,}" for name, each in runs.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("snli", type=Path, help="a gzipped JSONL file in SNLI's layout")
    parser.add_argument("--corpora", type=int, default=20, help="each holds 10 runs")
    arguments = parser.parse_args()
    logging.getLogger("skewlens").setLevel(logging.ERROR)
    records, seeds = simulations.read_nli(arguments.snli), range(arguments.corpora)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for title, scenario in simulations.NULLS.items():
            runs = simulations.false_findings(records, scenario, seeds, folder, g_test=True)
            print(f"A finding for a term {title}: {_rates(runs)}", flush=True)
        print(f"Planted: {_rates(simulations.planted_outcomes(records, seeds, folder))}")
        print(f"Intervals hold 0: {_rates(simulations.null_coverage(records, seeds, folder))}")


if __name__ == "__main__":
    main()
