"""The course's look, and `show`, which displays a figure together with a description of it.

The modules here draw on axes that they are given. One that serves a widget returns a sentence
saying what the picture now shows. Colours are Okabe and Ito's, safe for colour-blind readers.
"""

import html

import matplotlib.pyplot as plt
from cycler import cycler
from IPython.core.getipython import get_ipython
from IPython.display import display

BLUE, ORANGE, GREEN, RED, PURPLE = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7"
GREY, INK = "#8A8A8A", "#222222"
MARKERS = "os^Dv"


def use_style() -> None:
    """Give every later figure the course's size, colours and type."""
    plt.rc("figure", figsize=(6.4, 3.8), dpi=100, facecolor="white")
    plt.rc("font", size=10.5)
    plt.rc("axes", prop_cycle=cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE]), axisbelow=True)
    plt.rc("axes", edgecolor="#555555", titlesize=11, titlelocation="left")
    plt.rc("axes.spines", top=False, right=False)
    plt.rc("legend", frameon=False, fontsize=9.5)


def show(description: str) -> None:
    """Like `plt.show()`, with a description for readers who cannot see the picture."""
    figure, shell = plt.gcf(), get_ipython()
    if shell and shell.display_formatter:
        forms, _ = shell.display_formatter.format(figure, include=["image/png"])
        if png := forms.get("image/png"):
            # JupyterLab gives a bare PNG no alt text, so it goes out as HTML too.
            tag = f'<img alt="{html.escape(description)}" src="data:image/png;base64,{png}">'
            display({"text/html": tag, "image/png": png, "text/plain": description}, raw=True)
    plt.close(figure)
