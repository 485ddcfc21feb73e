"""Computations that show their working. Each takes lists, arrays or Series, and draws nothing."""
