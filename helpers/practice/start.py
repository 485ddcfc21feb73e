"""Practice questions about using the course."""

from statistics import mean, median

from helpers.practice import Choice, Number

_CUPS = [40, 55, 45, 50, 70]

mean_cups = Number(
    right=lambda: mean(_CUPS),
    places=1,
    slips=lambda: {
        "That is the total. Divide it by the number of days.": sum(_CUPS),
        "That is the median, the middle value. The mean uses every value.": median(_CUPS),
        "You divided by four. Count the days again.": sum(_CUPS) / 4,
    },
    nudge="`sum(cups)` is the total, and `len(cups)` is the number of days.",
    worked="`sum(cups) / len(cups)` is $260 / 5 = 52$ cups a day.",
)

stale_value = Choice(
    right="b",
    reasons={
        "a": "A spreadsheet would update by itself, but the kernel sees an edit only when you "
        "run the cell.",
        "c": "The kernel still remembers the price from the last time that cell ran, so nothing "
        "is missing.",
    },
    nudge="Which lines has the kernel actually been sent?",
    worked="The edited cell has not been run, so `price` is still 3 and the result is "
    "$3 \\times 260 = 780$. Run the edited cell, and then every cell that depends on it.",
)

record_friday = Number(
    right=lambda: median([*_CUPS[:4], 200]),
    places=1,
    slips=lambda: {
        "That is the mean, the solid line. The median is the dashed one.": mean([*_CUPS[:4], 200]),
        "That is the middle of the week. Put the values in order of size first.": _CUPS[2],
    },
    nudge="Move the slider to its right-hand end, and read the sentence under the picture.",
    worked="In order, the days are 40, 45, 50, 55, 200, so the median is still 50. One day has "
    "dragged the mean up to 78, above all the other days.",
)

mistyped_id = Choice(
    right="c",
    reasons={
        "a": "The ID decides the data, so answers found under another ID fit other data.",
        "b": "An edit changes nothing until it runs, and your answers rest on the old data.",
    },
    nudge="What does the ID decide, and which cells depend on that?",
    worked="A new ID means new data. Answers written as code update when you rerun them. Numbers, "
    "choices and sentences that you typed need another look.",
)

tick = Choice(
    right="a",
    reasons={
        "b": "A check cell does not know the right answer. It would tick a wrong number too.",
        "c": "A check cell sends nothing anywhere. Handing in is a separate step.",
    },
    nudge="Put a different number of cups in the check cell above. Does the tick go away?",
    worked="The tick says that your answer is the right kind of thing and can be marked. Whether "
    "it is right is settled at grading.",
)
