"""The two kinds of stored model, and how a union of them is written as JSON."""

from copy import deepcopy
from typing import Any, Generic, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, JsonValue

Json = dict[str, JsonValue]
STORED = object()
"""The context in which a stored model is read, which an earlier release may have written."""


class Fact(BaseModel):
    """A value that never changes: an action, an event, a view."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class State(BaseModel):
    """A part of a match's state. Rules change a private copy of it in place."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    def clone(self) -> Self:
        """Copies what can change. Facts and tuples are shared, so they must hold nothing that is changed in place."""
        twin = self.__copy__()
        fields = twin.__dict__
        for name, value in fields.items():
            if type(value) not in _PLAIN:
                fields[name] = _copied(value)
        return twin


_PLAIN = frozenset({int, str, bool, float, tuple, type(None)})


def _copied(value: Any) -> Any:
    kind = type(value)
    if kind is list:
        return [item if type(item) in _PLAIN else _copied(item) for item in value]
    if kind is dict:
        return {key: item if type(item) in _PLAIN else _copied(item) for key, item in value.items()}
    if State in kind.__mro__:
        return value.clone()
    return value if Fact in kind.__mro__ or isinstance(value, tuple) else deepcopy(value)


F = TypeVar("F", bound=Fact)


class Codec(Generic[F]):
    """Writes the members of a union as JSON objects, tagged `"$"` with the class name.

    The names are stored, so a class is never renamed.
    """

    def __init__(self, union: Any) -> None:
        members = () if union is None else get_args(union) or (union,)
        self._members: dict[str, type[F]] = {member.__name__: member for member in members}

    def dump(self, fact: F, *, as_stored: bool = False) -> Json:
        name = type(fact).__name__
        if name not in self._members:
            raise TypeError(f"{name} is not one of {', '.join(self._members)}")
        return {"$": name, **fact.model_dump(mode="json", exclude_unset=as_stored)}

    def load(self, data: Json) -> F:
        fields = dict(data)
        name = str(fields.pop("$", None))
        if name not in self._members:
            raise ValueError(f"unknown kind {name!r}")
        return self._members[name].model_validate(fields, context=STORED)
