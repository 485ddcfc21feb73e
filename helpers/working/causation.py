"""Simulated kiosks whose causes are known."""

import numpy as np

from helpers.columns import Column


def kiosk_days(effect: float, pull: float, lottery: bool, seed: int = 0) -> dict[str, Column]:
    """150 days of temperature (°C), advertising (dollars) and sales (cones).

    Each dollar sells `effect` cones, and each degree 12. The manager spends `pull` dollars more for
    each degree, unless a lottery deals the same budgets out to the days at random.
    """
    random, days = np.random.RandomState(seed), 150
    temperature = random.uniform(14, 32, days)
    adverts = 60 + pull * (temperature - 23) + random.uniform(-22, 22, days)
    luck, order = random.normal(0, 25, days), random.permutation(days)
    adverts = adverts[order] if lottery else adverts
    sales = 20 + effect * adverts + 12 * temperature + luck
    return {"Temperature": temperature, "Adverts": adverts, "Sales": sales}


def warm_days(days: int, seed: int) -> tuple[Column, Column]:
    """Temperatures spread evenly from 14 to 32 °C, and sales that level off in great heat."""
    temperature = np.linspace(14, 32, days)
    luck = np.random.RandomState(seed).normal(0, 30, days)
    return temperature, 420 - 1.1 * (temperature - 29) ** 2 + luck
