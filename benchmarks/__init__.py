"""One benchmark, which times the course beside what it replaces. Run it with `make benchmark`."""
