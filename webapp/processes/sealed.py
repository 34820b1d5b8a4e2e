"""A large value on its way from one child process to another, by way of the server."""

import pickle
from functools import cached_property
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class Sealed(Generic[Value]):
    """A value that is pickled as it leaves its process, and unpickled only by `open`.

    So the server passes it on as bytes, and the child that opens it chooses the thread.
    """

    def __init__(self, value: Value) -> None:
        self._value = value

    def open(self) -> Value:
        """Give the value itself in its own process, and elsewhere a copy."""
        return self._value if hasattr(self, "_value") else pickle.loads(self._pickled)

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(self._value, pickle.HIGHEST_PROTOCOL)

    def __getstate__(self) -> dict[str, Any]:
        return {"_pickled": self._pickled}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sealed) and self._pickled == other._pickled
