"""Practice questions on R², standard units and regression to the mean."""

from helpers.practice import Choice, Number
from helpers.slips import reversion as slips

error_removed = Number(
    right=lambda: (500 - 180) / 500,
    slips=lambda: slips.of_pre(((500 - 180) / 500) ** 0.5),
    nudge="How much of the 500 has gone? Give that as a share of the 500.",
    worked="The line removes $500 - 180 = 320$, and $320/500 = 0.64$. "
    "So $R^2 = 0.64$, and $r$ is either $0.8$ or $-0.8$.",
)

heavy_car = Number(
    right=lambda: -0.868 * 2,
    slips=lambda: {
        **slips.of_predicted_z(2, -0.868),
        "Keep the sign of r: heavier cars go fewer miles on a gallon.": 0.868 * 2,
    },
    nudge="In standard units the intercept is 0 and the slope is $r$.",
    worked="$-0.868 \\times 2 = -1.74$. The car is 2 standard deviations from the mean in weight, "
    "and we predict only 1.74 in fuel economy.",
)

second_mark = Number(
    right=lambda: 60 + 0.64 * (35 - 60) / 10 * 10,
    places=1,
    slips=lambda: slips.of_prediction(35, 60, 10, 60, 10, 0.64),
    nudge="Three steps: into standard units, multiply by $r$, back into marks.",
    worked="$z = (35 - 60)/10 = -2.5$. Then $0.64 \\times -2.5 = -1.6$, and "
    "$60 - 1.6 \\times 10 = 44$. We expect 9 more marks without a minute of extra study.",
)

looking_back = Choice(
    right="c",
    reasons={
        "a": "That supposes they were on their way down. But they were picked for a high second "
        "mark. On which exam is their luck likely to have been good?",
        "b": "That would hold if marks were all skill. Picking high marks picks good luck too. "
        "Was that luck there on the other day?",
        "d": "That would hold if marks were all luck. These students are skilful too, and they "
        "had that skill on both days.",
    },
    nudge="Nothing in the simulation says which exam came first.",
    worked="They were picked partly for good luck on the second exam, which they did not have on "
    "the first. Their skill keeps them above average. The next cell shows it.",
)

tall_child = Number(
    right=lambda: 68.31 + 0.3256 * (72 - 68.09),
    places=1,
    slips=lambda: {
        "You turned the child-on-parent line round. Predicting parents needs the "
        "parent-on-child slope.": 68.31 + (72 - 68.09) / 0.6463,
        "That uses the slope for predicting a child. Use the slope for predicting parents.": 68.31
        + 0.6463 * (72 - 68.09),
        "That is the distance from the parents' mean. Add the mean.": 0.3256 * (72 - 68.09),
    },
    nudge="How far is this child above the children's mean? Multiply that by the reverse slope.",
    worked="$68.31 + 0.3256 \\times (72 - 68.09) = 69.6$ inches. Tall children have, on average, "
    "parents who are less tall than they are.",
)

fair_test = Choice(
    right="b",
    reasons={
        "a": "More stores would measure the rebound more precisely, but it would still be mixed "
        "up with any effect of coaching.",
        "c": "The best stores tend to fall back as the worst rise, so this comparison makes "
        "useless coaching look even better.",
        "d": "Those stores were not picked for bad luck, so they have no rebound coming. The "
        "coached stores would still gain more.",
    },
    nudge="You need stores that would rebound just as much as the coached ones.",
    worked="Both halves were picked for the same low scores, so both should rebound alike. What "
    "separates them afterwards is the coaching, and chance.",
)
