"""Named in nbgrader_config.py, these make nbgrader and Formgrader act as `course` does."""
