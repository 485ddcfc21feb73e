"""When two typed student IDs are the same one."""

import unicodedata


def tidy(student_id: object) -> str:
    """An ID without its spare spaces or letter case.

    >>> tidy(" AB123 ") == tidy("ab123")
    True
    """
    return unicodedata.normalize("NFKC", str(student_id)).strip().casefold()
