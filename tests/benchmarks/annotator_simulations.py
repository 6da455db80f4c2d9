"""How often the robust method finds groups that are planted, and groups that are not there.

python -m tests.benchmarks.annotator_simulations [RUNS]
"""

import sys
from collections import Counter
from functools import partial
from statistics import median

from tests.annotators import simulation as s

SCENARIOS = {
    "Real labels, shuffled within items": s.shuffled,
    "Continuum, normal": s.continuum,
    "Continuum, uniform": partial(s.continuum, draw="uniform"),
    "Continuum, skewed": partial(s.continuum, draw="exponential"),
    "Different topics given, same view": s.topic_diets,
    "Different topics given, continuum": partial(s.topic_diets, spread=0.5),
    "Camps by strictness, ±0.5": s.strictness_camps,
    "Camps by strictness, ±0.5, one in five": partial(s.strictness_camps, share=0.2),
    "Camps by strictness, ±0.35": partial(s.strictness_camps, size=0.35),
    "Camps by strictness, ±0.25": partial(s.strictness_camps, size=0.25),
    "Camps by topic, ±0.6": s.topic_camps,
    "Camps by topic, ±0.6, on a continuum": partial(s.topic_camps, spread=0.4),
    "Camps by topic, ±0.4": partial(s.topic_camps, size=0.4),
}


def main(runs):
    print(f"| Setting, {runs} runs | No difference | Continuum | Groups ", end="")
    print("| Rand index ≥ 0.8 | Median index | Model in its camp |")
    print("|---" * 7 + "|")
    for name, scenario in SCENARIOS.items():
        results = [s.run(scenario, seed, train=True) for seed in range(runs)]
        verdicts = Counter(result.verdict for result in results)
        cells = [name, *(verdicts[v] for v in ("no difference", "continuum", "groups")), "", "", ""]
        if results[0].rand_index is not None:
            indices = [result.rand_index for result in results]
            cells[4:] = (
                sum(index >= 0.8 for index in indices),
                f"{median(indices):.2f}",
                sum(result.model_in_its_camp for result in results),
            )
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
