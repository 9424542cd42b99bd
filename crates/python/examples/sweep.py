"""Sweeps the innkeeper's neuroticism, and plots her fear and how often Rolf cheats her.

python crates/python/examples/sweep.py examples/tavern.json sweep.png
"""

import random
import sys
from typing import Any

import fatima
import matplotlib.pyplot as plt
import pandas as pd

PLAYS = 20


def evening(document: dict[str, Any], seed: int) -> list[fatima.LogRow]:
    """A traveller who chooses at random."""
    dice = random.Random(seed)
    return fatima.Scenario(document, seed=seed).play(lambda choices: dice.randrange(len(choices)))


def main(scenario: str, picture: str) -> None:
    document = fatima.load(scenario).document
    memory = document["characters"][0]["emotional_memory"]
    # At full influence, the calmest keeper feels no fear at all.
    memory["settings"]["trait_influence"] = 1
    logs = []
    for neuroticism in [step / 5 for step in range(-5, 6)]:
        memory["personality"] = {"neuroticism": neuroticism}
        for seed in range(PLAYS):
            logs.append(
                pd.DataFrame(evening(document, seed)).assign(neuroticism=neuroticism, seed=seed)
            )

    log = pd.concat(logs)
    log["fear"] = log["intensity"].where(log["emotion"] == "Fear", 0)
    log["cheated"] = log["action"].str.contains("Cheat") & (log["who"] == "Rolf")
    evenings = log.groupby(["neuroticism", "seed"]).agg({"fear": "max", "cheated": "max"})
    means = evenings.groupby("neuroticism").mean()
    print(means.round(2))

    figure, axes = plt.subplots(1, 2, figsize=(11, 3.5), layout="constrained")
    means["fear"].plot(ax=axes[0], marker="o", title="Greatest fear that shows (0 to 10)")
    means["cheated"].plot(ax=axes[1], marker="o", title="Share of evenings when Rolf cheats her")
    figure.suptitle(f"Marta, over {PLAYS} evenings at each setting")
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
