"""Which equation feeds which, and an order in which each comes after those that feed it."""

from collections.abc import Sequence

from paperread.maths import Quantity, Solution, gives


def sources_of(solutions: Sequence[Solution], place: int) -> dict[Quantity, int]:
    """For each input that others give, the place of the nearest, an earlier one first."""
    others = sorted(set(range(len(solutions))) - {place}, key=lambda n: (n > place, abs(n - place)))
    found = {}
    for quantity in solutions[place].program.inputs:
        givers = (other for other in others if gives(solutions[other], quantity))
        if not gives(solutions[place], quantity) and (giver := next(givers, None)) is not None:
            found[quantity] = giver
    return found


def feeding_order(solutions: Sequence[Solution]) -> list[int]:
    """Their places. It is the order of reading, but for what must come first."""
    order: list[int] = []
    entered: set[int] = set()

    def enter(place: int) -> None:
        if place not in entered:
            entered.add(place)
            put_in = solutions[place].definitions
            called = (n for n, other in enumerate(solutions) if other.statement in put_in)
            for source in sorted({*sources_of(solutions, place).values(), *called}):
                enter(source)
            order.append(place)

    for place in range(len(solutions)):
        enter(place)
    return order
