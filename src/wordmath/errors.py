"""The errors that a user can cause."""


class WordmathError(Exception):
    """A wrong call, option or file. The message names the cause."""


class RefusalError(WordmathError):
    """A problem that the solver will not attempt. The message is the reason."""


class TooLargeError(WordmathError):
    """A file past a stated limit."""
