"""What the package raises, and warns of."""


class Error(ValueError):
    """The base of this package's exceptions.

    `path` is the way to the field at fault, such as `items[2].sku`, and `offset` the byte in its message. Either is
    `None` where the fault has none.
    """

    __module__ = "wireview"

    def __init__(self, message: str, path: str | None = None, offset: int | None = None) -> None:
        super().__init__(message)
        self.path = path
        self.offset = offset


class SchemaError(Error):
    """A mistake in a schema or in a query, or a schema that makes no table."""

    __module__ = "wireview"


class DecodeError(Error):
    """Bytes that are malformed, that pass a limit, or whose values have no place in JSON or a table."""

    __module__ = "wireview"


class EncodeError(Error):
    """A value that does not fit its field."""

    __module__ = "wireview"


class UnknownFieldsWarning(UserWarning):
    """The records had fields that the schema lacks, and so the table lacks them."""

    __module__ = "wireview"
