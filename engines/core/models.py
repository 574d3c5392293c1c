"""The two kinds of stored model, and how a union of them is written as JSON."""

from typing import Any, Generic, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, JsonValue

Json = dict[str, JsonValue]


class Fact(BaseModel):
    """A value that never changes: an action, an event, a view."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class State(BaseModel):
    """A part of a match's state. Rules change a private copy of it in place."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    def clone(self) -> Self:
        return self.model_validate_json(self.model_dump_json())


F = TypeVar("F", bound=Fact)


class Codec(Generic[F]):
    """Writes the members of a union as JSON objects, tagged `"$"` with the class name.

    The names are stored, so renaming a class needs a new rules version.
    """

    def __init__(self, union: Any) -> None:
        members = () if union is None else get_args(union) or (union,)
        self._members: dict[str, type[F]] = {member.__name__: member for member in members}

    def dump(self, fact: F) -> Json:
        name = type(fact).__name__
        if name not in self._members:
            raise TypeError(f"{name} is not one of {', '.join(self._members)}")
        return {"$": name, **fact.model_dump(mode="json")}

    def load(self, data: Json) -> F:
        fields = dict(data)
        name = str(fields.pop("$", None))
        if name not in self._members:
            raise ValueError(f"unknown kind {name!r}")
        return self._members[name].model_validate(fields)
