"""Failures that are shown as a sentence, never as a traceback."""


class CourseError(Exception):
    """A command cannot go on. The message says why and what to do."""


class NotGradable(CourseError):
    """One submission cannot be graded. The rest of the batch can."""
