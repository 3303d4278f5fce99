class Refused(ValueError):
    """Something that a user asked for cannot be done. The message says why, and `field` says where, if anywhere."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
