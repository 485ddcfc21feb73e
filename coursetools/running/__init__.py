"""Run cells in a process of their own, confined and under limits.

On the grader's side, `session` feeds cells to a process that `launcher` gets from the fork
`server`. In that process, `worker` enters the `sandbox` and runs them in a `shell`, with `guards`
round ordinary nbgrader tests. The two sides speak JSON over a `channel`.
"""
