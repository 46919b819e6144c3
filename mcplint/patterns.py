"""A building block for regular expressions that meet input of any length."""


def repeated(alternatives: str) -> str:
    """A pattern for any number of `alternatives`, which are never taken apart again.

    A possessive group would say that, but Python before 3.11.5 matches those wrongly. A plain group keeps memory for
    each turn until it is left, so this one is left every thousand turns.
    """
    return f"(?>(?:(?>(?:{alternatives}){{1,1000}}))*)"
