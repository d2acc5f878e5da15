"""Draw the README's picture, from the repository's root. Needs matplotlib."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import PowerNorm

import pcrem

TIME = 0.7  # the sample has every cell of this time, which is kept out of training
SHOWN_X, SHOWN_Y = (-0.23, 0.23), (0, 0.68)

sample = dict(np.load("examples/data/poolfire.npz"))
is_shown = np.isclose(sample["t"], TIME)
shown = {name: column[is_shown] for name, column in sample.items()}
others = {name: column[~is_shown] for name, column in sample.items()}

reduction = pcrem.reduce(others, pcs=10, drop=["CH3CHOH", "HO2"], stability_runs=0)
model = reduction.model("PCREM-15")
values = model.evaluate(model.project(np.column_stack([shown[name] for name in model.variables])))
predicted = dict(zip(model.targets, values.T, strict=True))

order = np.lexsort((shown["x"], shown["y"]))
side = len(np.unique(shown["x"]))
# The species are in thin sheets, which a square-root colour scale brings out.
fields = [("T", "Temperature", 1), ("OH", "OH", 0.5), ("HO2", "HO₂, a dropped species", 0.5)]

plt.style.use("dark_background")
figure = plt.figure(figsize=(9, 2.75), layout="constrained")
for panel, (name, title, power) in zip(figure.subfigures(1, 3), fields, strict=True):
    panel.suptitle(title)
    sources = {"simulated": shown, "from 10 PCs": predicted}
    for axes, (label, source) in zip(panel.subplots(1, 2), sources.items(), strict=True):
        axes.imshow(
            source[name][order].reshape(side, side),
            cmap="inferno",
            norm=PowerNorm(power, shown[name].min(), shown[name].max()),
            origin="lower",
            extent=(-0.5, 0.5, 0, 1),
            interpolation="bicubic",
        )
        axes.set(xlim=SHOWN_X, ylim=SHOWN_Y, xticks=[], yticks=[], frame_on=False)
        axes.set_xlabel(label, color="0.7")
figure.savefig(Path(__file__).with_name("poolfire.png"), dpi=130)
