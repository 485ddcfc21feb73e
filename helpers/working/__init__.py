"""Computations that show their working. Each takes lists, arrays or Series, and draws nothing.

There is a module for each unit that needs one. They share `fitting`, the one quick regression.
"""
