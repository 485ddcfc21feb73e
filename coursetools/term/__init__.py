"""Running a term: the roster, handouts, LMS downloads, deadlines, exports and the class report."""
