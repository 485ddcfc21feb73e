"""What one submission may use. Each is far above what the course's own solutions need."""

from dataclasses import dataclass

MB = 1024 * 1024
MOST_CELLS = 2_000
MOST_FILES = 1_000
MOST_PROCESSES = 32
CELL_TEXT = 50_000  # characters of printed output
YOUNG_OBJECTS = 100_000  # between garbage collections. At Python's 700 they slow every import.


@dataclass(frozen=True)
class Limits:
    """The limits that an instructor can change, as `c.Course.limits`."""

    cell_seconds: float = 30
    notebook_seconds: float = 300
    memory_mb: float = 2048
    output_mb: float = 8
    file_mb: float = 100
    """A submission's files together, and also what its code writes."""
