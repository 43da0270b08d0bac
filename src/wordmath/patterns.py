"""Regular expressions that are compiled on first use.

The reader has hundreds, and a problem needs only some. Compiling all would slow every start.
"""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`. Call its methods; do not pass it to the functions of `re`."""
    return cast(re.Pattern[str], _Lazy(source, flags))
