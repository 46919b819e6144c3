"""How large a file with servers may be. The parsers take more: settings, and files that are only searched."""

from mcplint.syntax.document import Document, TooLargeError, check_size

_MOST_MEGABYTES = 2
_MOST_VALUES = 200_000
_MOST_ITEMS = 10_000


def check_length(data: bytes) -> None:
    if len(data) > _MOST_MEGABYTES * 2**20:
        raise TooLargeError(f"is larger than {_MOST_MEGABYTES} MB")


def check_breadth(document: Document) -> None:
    if len(document.data) > _MOST_ITEMS:  # Each item takes a byte.
        check_size(document.value, most_values=_MOST_VALUES, most_items=_MOST_ITEMS)
