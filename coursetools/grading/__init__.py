"""From a submission's files to its marks, the gradebook and a feedback page."""
