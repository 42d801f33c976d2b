"""How large an equation may be, and the failure of one that cannot be worked out."""

MOST_CHARACTERS = 4000
MOST_NESTING = 24  # of braces and brackets
MOST_IN_A_ROW = 600  # signs and names outside any bracket
MOST_DEPTH = 80  # of operations, each on the result of the last
MOST_SUMS = 40  # or products, extremes and expectations
MOST_NODES = 2000  # once its definitions are put in
MOST_ENTRIES = 10_000  # of one input or one result
MOST_AXES = 4
MOST_OPERATIONS = 50_000  # in one run, counting each turn of a sum

OPTIMISATION = (
    "It is an optimisation problem that does not spell out enough to search for its answer."
)


class CannotRunError(Exception):
    """An equation has no value that we are sure of. The message is one sentence that says why."""


class TooMuchWorkError(CannotRunError):
    def __init__(self) -> None:
        super().__init__(f"It would take more than {MOST_OPERATIONS} operations.")
