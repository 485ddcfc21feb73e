"""What the simulated interpretations can say. Never released: it would give the key away.

A sentence is an opener and a frame. A frame makes one kind of claim, and for most claims only the
regression decides whether it is sound. Frames on one topic are of similar length, and the opener is
drawn without regard to the frame, so neither length nor hedging marks out an error.
"""

CONFIDENT = ("", "Notably, ", "Importantly, ", "In short, ")
HEDGED = ("It seems that ", "It appears that ", "The output suggests that ", "Arguably, ")
OPENERS = CONFIDENT + HEDGED

PHRASES = {
    "Footfall": {
        "thing": "footfall",
        "more": "more passers-by",
        "unit": "passer-by a minute",
        "units": "passers-by a minute",
        "action": "raising footfall",
    },
    "Seats": {
        "thing": "seating",
        "more": "more seats",
        "unit": "seat",
        "units": "seats",
        "action": "adding seats",
    },
    "Hours": {
        "thing": "opening time",
        "more": "longer hours",
        "unit": "opening hour a week",
        "units": "opening hours a week",
        "action": "opening for longer",
    },
    "Menu": {
        "thing": "menu length",
        "more": "longer menus",
        "unit": "menu item",
        "units": "menu items",
        "action": "lengthening the menu",
    },
}

FRAMES = {
    "share of variation": (
        "the model accounts for about {r2}% of the variation in daily sales among the stores in "
        "the sample",
        "the model's predictions remove about {r2}% of the squared error made by guessing the mean "
        "for every store",
        "the fit is imperfect, with about {rest}% of the variation in these stores' sales left "
        "unexplained by the model",
        "with an R² of {r2}%, the four predictors capture that share of the variance in the "
        "stores' daily sales",
    ),
    "share of stores": (
        "the model gives the correct figure for daily sales at about {r2}% of the stores in the "
        "sample",
        "the model's predictions should be on target about {r2}% of the time when they are made "
        "for stores like these",
        "the fit is imperfect, with about {rest}% of these stores' daily sales figures predicted "
        "wrongly by the model",
        "with an R² of {r2}%, the four predictors capture the exact daily sales of that share of "
        "the chain's stores",
    ),
    "slope": (
        "each extra {unit} goes with about {slope} more cups a day, holding the other predictors "
        "fixed",
        "among stores alike on the other predictors, sales average {slope} cups a day higher per "
        "{unit}",
        "the estimated slope for {thing} is about {slope} cups a day per {unit}, other things "
        "equal",
        "fitted sales are about {slope} cups a day higher for one more {unit}, with the rest held "
        "fixed",
    ),
    "significant": (
        "the link between {thing} and sales is more than chance would readily produce, other "
        "things equal",
        "the data does establish an association between {thing} and sales, holding the other "
        "predictors fixed",
        "a slope of zero for {thing} is hard to square with this data, once the other predictors "
        "are included",
    ),
    "not significant": (
        "the link between {thing} and sales is no more than chance could readily produce, other "
        "things equal",
        "the data does not establish an association between {thing} and sales, with the other "
        "predictors fixed",
        "a slope of zero for {thing} is easy to square with this data, once the other predictors "
        "are included",
    ),
    "association": (
        "stores with {more} tend to sell more cups than stores that match them on the other three "
        "predictors",
        "{more} go with higher sales, other things equal, so {action} would be worth a trial",
        "a manager who compares otherwise similar stores will tend to find higher sales at those "
        "with {more}",
        "with the other predictors held fixed, {more} are a sign of higher daily sales across this "
        "chain",
    ),
    "cause": (
        "stores with {more} tend to sell more cups as a direct result, whatever their other three "
        "predictors",
        "{more} go with higher sales, other things equal, so {action} would lift a store's sales",
        "a manager who wants to sell more cups at an otherwise unchanged store will do so by "
        "{action}",
        "with the other predictors held fixed, {more} are a driver of higher daily sales across "
        "this chain",
    ),
    "forecast": (
        "the data supports a forecast of about {cups} cups a day for an otherwise average store "
        "with {value} {units}",
        "the sample is a fair guide to an otherwise average store with {value} {units}: expect "
        "about {cups} cups a day",
        "about {cups} cups a day is a well-grounded estimate for an otherwise average store with "
        "{value} {units}",
    ),
}
