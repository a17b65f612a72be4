"""Draws the README's chart from the times of `cargo bench -- reach`: `chart.py TIMES.csv CHART.svg`."""

import csv
import sys
from pathlib import Path

import matplotlib.pyplot as plt

TITLES = {"row-column": "Row-column, odd sides", "lights-out": "Lights Out"}
#: Each has its own mark as well as a colour, so that the chart reads in greyscale.
STYLES = {"crossflip": ("#0b62a4", "o"), "CP-SAT": ("#c2410c", "s"), "RC2": ("#6b7280", "^")}

rows = list(csv.DictReader(Path(sys.argv[1]).read_text().splitlines()))
plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "font.sans-serif": ["Arial", "DejaVu Sans"]})
figure, panels = plt.subplots(1, 2, figsize=(8.5, 3.2), sharey=True, layout="constrained")
for panel, (rule, title) in zip(panels, TITLES.items(), strict=True):
    for solver, (colour, mark) in STYLES.items():
        own = [row for row in rows if (row["rule"], row["solver"]) == (rule, solver)]
        sides, seconds = [int(row["side"]) for row in own], [float(row["seconds"]) for row in own]
        panel.semilogy(sides, seconds, color=colour, marker=mark, markersize=3, linewidth=1, label=solver)
    panel.set(title=title, xlabel="side of a random board", xlim=(0, None), ylim=(1e-4, 15))
    panel.set_yticks([1e-3, 1e-2, 0.1, 1, 10], ["1 ms", "10 ms", "0.1 s", "1 s", "10 s"])
    panel.minorticks_off()
    panel.grid(axis="y", color="#e5e7eb")
    panel.spines[["top", "right"]].set_visible(False)
panels[0].set_ylabel("time to a proof, on one thread")
figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
figure.savefig(sys.argv[2], metadata={"Date": None, "Creator": None})
