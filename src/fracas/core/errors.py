"""The errors that a user can cause. Anything else that is raised is a bug."""


class FracasError(Exception):
    """Something that the user can put right. The message says what."""


class BadInput(FracasError, ValueError):
    """A file, a name or a number that cannot be understood."""


class Misplaced(BadInput):
    """Bad input that is traced to a key inside the value being checked."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place = place


class Illegal(FracasError):
    """Understood, but the rules do not allow it here."""


class RuleFailed(FracasError):
    """A house rule in Python raised an error, which is this one's `__cause__`."""


class Cancelled(FracasError):
    """The user stopped a job before it had anything to show."""


class TooBig(FracasError):
    """Past one of the stated limits."""


class AgainstTheRules(Illegal):
    """Illegal, but the GM can force it."""


class Ambiguous(BadInput):
    """A short name that fits more than one thing."""


class Stale(Illegal):
    """Meant for a moment of the fight that has passed."""


class NotSaved(FracasError):
    """The disk would not take it, so it did not happen."""
