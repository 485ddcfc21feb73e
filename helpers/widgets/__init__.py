"""Controls wired to pictures, one module to a unit.

`live.LiveFigure` redraws a function from `helpers.plots` whenever a control changes, and
`controls` makes the sliders and buttons.
"""
