"""Practice questions on residual plots and influence."""

from helpers.practice import Choice, Number
from helpers.slips.diagnostics import BY_P
from helpers.working.diagnostics import leave_one_out
from helpers.working.fitting import quick_fit

ADVERTISING, SALES = [1, 2, 3, 4, 5], [2, 3, 5, 4, 6]


def _first_distance() -> float:
    return float(quick_fit(SALES, ADVERTISING).cooks_d[0])


source_of_error = Choice(
    right="c",
    reasons={
        "a": "Nothing is missing from the model here. Income is in it, but its values are off.",
        "b": "The form is the shape of the relation. Here the numbers themselves are off.",
        "d": "Chance is what would be left if every number were recorded perfectly.",
    },
    nudge="Would a better model help, or a better record?",
    worked="A recorded value that differs from the true one is measurement error. "
    "No choice of predictors or shape repairs it: that takes better data.",
)

funnel = Choice(
    right="b",
    reasons={
        "a": "A funnel is about the spread of the misses. It does not move the line up or down.",
        "c": "That is the wrong way round. Where are the residuals closest to zero?",
        "d": "The usual interval uses one RMSE for everyone. Does one spread suit every household?",
    },
    nudge="The RMSE averages small misses on the left with large misses on the right.",
    worked="One RMSE overstates the spread among poor households and understates it among rich "
    "ones. The intervals are too wide for the poor and too narrow for the rich.",
)

durbin_watson = Number(
    right=lambda: 2 * (1 - 0.7),
    places=1,
    slips=lambda: {
        "That is $1 - r_1$. Double it.": 1 - 0.7,
        "That adds $r_1$. Positive autocorrelation pulls the statistic below 2.": 2 * (1 + 0.7),
        "The 2 multiplies the whole bracket.": 2 - 0.7,
        "That doubles $r_1$. Subtract it from 1 first.": 2 * 0.7,
    },
    nudge="Put $r_1 = 0.7$ into $2(1 - r_1)$.",
    worked="$2(1 - 0.7) = 0.6$, far below the 2 that independent errors would give.",
)

leverage = Number(
    right=lambda: quick_fit(SALES, ADVERTISING).leverage[4],
    slips=lambda: {
        "Either the $1/n$ is missing, or the distance from the mean was not squared.": 2**2 / 10,
        "Subtract the mean of $x$ before squaring.": 1 / 5 + 5**2 / 10,
    },
    nudge="There are five points, and $x = 5$ is 2 away from the mean.",
    worked="$h = 1/5 + 2^2/10 = 0.6$. The point at $x = 3$ has only $1/5$. No $y$ was needed.",
)

cooks_d = Number(
    right=_first_distance,
    slips=lambda: {
        BY_P: 2 * _first_distance(),
        "That is the sum of squared shifts. Now divide by $(p + 1)$ times the MSE.": (
            leave_one_out(ADVERTISING, SALES, 0).squared_shift.sum()
        ),
        "That is the point's leverage.": quick_fit(SALES, ADVERTISING).leverage[0],
    },
    nudge="Run `leave_one_out` with `row=0`. The MSE comes from the full fit, so it is unchanged.",
    worked="The squared shifts add to 0.15, so $D = 0.15 / (2 \\times 0.633) = 0.12$. "
    "This point has high leverage, but it lies close to the line and moves it little.",
)

report = Choice(
    right="d",
    reasons={
        "a": "A rule of thumb says where to look. It cannot say that a record is false.",
        "b": "Keeping it is defensible, but readers should know that one household matters here.",
        "c": "That chooses the data to suit the result, after which R² and p-values mean little.",
    },
    nudge="Nothing shows that the record is wrong. What would a sceptical reader want to know?",
    worked="Give the slope with and without the household, and say why it stands apart. "
    "Readers can then see which conclusions rest on it.",
)
