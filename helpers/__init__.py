"""What the notebooks import. Add `??` after any name in a cell to read its source.

data       the course's data sets
working/   computations that show their working
plots/     pictures, drawn from those computations
widgets/   controls, wired to those pictures
practice/  the lessons' questions: check, hint, solution
own/       the simulated data that your student ID gives you
check      an assignment's visible tests: is this the right kind of answer?
key        the verbs of its hidden tests (the right values are not in this package)
slips/     what common mistakes would give
marking/   how an answer is read and judged, for all of the above
columns    the input checks that every computation shares
ids        when two typed IDs are the same
"""
