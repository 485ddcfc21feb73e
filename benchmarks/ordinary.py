"""An ordinary nbgrader assignment: twelve questions, two plots, and asserts for tests."""

from typing import Any

from nbformat import v4

SET_UP = """import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

random = np.random.RandomState(0)
shop = pd.DataFrame({"ads": random.uniform(1, 9, 60)})
shop["sales"] = 20 + 3 * shop.ads + random.normal(0, 4, 60)
shop.plot.scatter("ads", "sales");"""
ANSWERS = {
    "mean_ads": "shop.ads.mean()",
    "mean_sales": "shop.sales.mean()",
    "sd_ads": "shop.ads.std()",
    "sd_sales": "shop.sales.std()",
    "covariance": "shop.ads.cov(shop.sales)",
    "r": "shop.ads.corr(shop.sales)",
    "rank_r": "shop.ads.rank().corr(shop.sales.rank())",
    "slope": "np.polyfit(shop.ads, shop.sales, 1)[0]",
    "intercept": "np.polyfit(shop.ads, shop.sales, 1)[1]",
    "at_five": "np.polyval(np.polyfit(shop.ads, shop.sales, 1), 5)",
    "sst": "((shop.sales - shop.sales.mean()) ** 2).sum()",
    "r_squared": "shop.ads.corr(shop.sales) ** 2",
}


def notebook() -> Any:
    cells = [_cell("setup", SET_UP, locked=True)]
    for name, answer in ANSWERS.items():
        solution = f"### BEGIN SOLUTION\n{name} = {answer}\n### END SOLUTION"
        test = f"### BEGIN HIDDEN TESTS\nassert np.isclose({name}, {answer})\n### END HIDDEN TESTS"
        cells += [v4.new_markdown_cell(f"Work out `{name}`."), _cell(name, solution, solution=True)]
        cells += [_cell(f"{name}_test", test, grade=True, locked=True, points=1)]
    cells += [_cell("spread", "plt.hist(shop.sales);", locked=True)]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def _cell(name: str, source: str, **roles: Any) -> Any:
    plain = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    return v4.new_code_cell(source, metadata={"nbgrader": plain | roles | {"grade_id": name}})
