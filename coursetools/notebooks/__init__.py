"""From a student's file to the notebook that is run: reading, matching and rebuilding."""
