"""Practice questions for the capstone."""

import math

from helpers.practice import Choice, Number

break_even = Number(
    right=lambda: 1 / 0.27,
    slips=lambda: {
        "That is the profit on one dollar of sales. How many such dollars make 1?": 0.27,
        "Write the margin as a fraction, not as 27.": 1 / 27,
        "That divides by the share that goes on costs. Use the share that is kept.": 1 / 0.73,
        "That adds the margin to the dollar. Only the margin pays the advertising back.": 1.27,
    },
    nudge="Extra sales × 0.27 must come to 1 dollar.",
    worked="$1 / 0.27 = 3.70$. Advertising that brings in less than that raises sales and "
    "still loses money.",
)

interval = Choice(
    right="c",
    reasons={
        "a": "The interval includes zero, but also values well above it. It cannot show no effect.",
        "b": "The estimate is below break-even. Is the whole interval?",
        "d": "An interval describes the coefficient. It does not count profitable weeks.",
    },
    nudge="Mark 0 and 3.70 on the interval. Which of them does it rule out?",
    worked="Both 0 and 3.70 lie inside it. With the other predictors fixed, the data cannot tell "
    "useless advertising from profitable advertising.",
)

mediator = Choice(
    right="a",
    reasons={
        "b": "That is the danger of leaving out a confounder. Here footfall is in, and a mediator.",
        "c": "Controlling for more is not always safer. Which path does fixing footfall block?",
        "d": "Such a model can be fitted, as ours was. The trouble is what its coefficient means.",
    },
    nudge="Compare two weeks with the same footfall. Where are the visitors that adverts brought?",
    worked="Holding footfall fixed removes the very route by which advertising works. The "
    "coefficient could be near zero even though advertising raised sales.",
)

percentage = Number(
    right=lambda: 100 * math.expm1(10 * 0.0095),
    places=1,
    slips=lambda: {
        "That is the approximation $100b$. Use $100(e^b - 1)$.": 100 * 10 * 0.0095,
        "That is for 1 thousand dollars more, not 10.": 100 * math.expm1(0.0095),
        "That is a fraction. Give it in per cent.": math.expm1(10 * 0.0095),
    },
    nudge="Log sales rise by 10 × 0.0095. Turn that into a percentage.",
    worked="$100(e^{0.095} - 1) = 10.0$ per cent, holding the other predictors fixed.",
)

headline = Choice(
    right="d",
    reasons={
        "a": "Picking a fit for its p-value makes that p-value meaningless, and the rows are real.",
        "b": "A large slope is no reason to trust a model. That one gives adverts every crowd.",
        "c": "The fits answer different questions from the same rows. Their average answers none.",
    },
    nudge="Which fit was chosen before any result was seen? What else should a reader know?",
    worked="Lead with the planned model, and show that the answer moves when the choices change. "
    "That fragility is itself a finding.",
)

experiment = Choice(
    right="b",
    reasons={
        "a": "Managers would pick the promising weeks, which is the confounding we started with.",
        "c": "Whatever else changes next quarter would be mixed up with the advertising.",
        "d": "The worst stores tend to improve anyway: that is regression to the mean.",
    },
    nudge="Under which plan can nothing about a store or a week affect its budget?",
    worked="A lottery cuts the link between budgets and expected crowds. Drawing it afresh each "
    "week compares stores under the same weather and the same holidays.",
)
