"""The errors that a user can cause and mend."""


class SkewlensError(Exception):
    """A mistake in the input or the request. The message gives the cause and the remedy."""


class NotApplicableError(SkewlensError):
    """The analysis needs something that this corpus lacks, such as labels or a second field."""
