"""Checks a request's method, route, query and body. A field that the description lacks is a mismatch too."""

import json
import re
from collections import Counter

from jsonschema import Draft202012Validator


def _without(name, harmless):
    return lambda fields: {key: value for key, value in fields.items() if (key, value) != (name, harmless)}


ALLOWANCES = {
    "discord.py writes these ids as numbers, which Discord's reference allows": (
        (".recipient_id", ".allowed_mentions.users[]", ".attachments[].id"),
        str,
    ),
    "discord.py sends `tts: false` with an edit": (("PATCH", "POST 7.data"), _without("tts", False)),
    "the description lacks a command's `nsfw`, which Discord's reference has": (("PUT[]",), _without("nsfw", False)),
    "the description has permissions as numbers, and Discord's reference as strings": (
        (".permissions", ".permission_overwrites[].allow", ".permission_overwrites[].deny"),
        int,
    ),
}
"""Differences that are not Dealer's: why, where in a body, and how to get the value that is described."""


class Description:
    def __init__(self, text):
        self._whole = json.loads(text)
        for schema in self._whole["components"]["schemas"].values():
            if "properties" in schema:
                schema.setdefault("additionalProperties", False)
        # A literal part wins over a parameter, as `@me` does over a user's id.
        self._routes = [
            (re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", route)), route)
            for route in sorted(self._whole["paths"], key=lambda route: route.count("{"))
        ]
        self._root = Draft202012Validator(self._whole)
        self.allowed = Counter()

    def check(self, request):
        """The request's route, and all that is wrong with it."""
        for pattern, route in self._routes:
            item = self._whole["paths"][route]
            if (found := pattern.fullmatch(request.path)) and (operation := item.get(request.method.lower())):
                parameters = [*item.get("parameters", ()), *operation.get("parameters", ())]
                faults = [
                    *self._parameters(parameters, found.groupdict(), request.query),
                    *self._body(operation, request),
                ]
                return route, faults
        return request.path, ["there is no such route"]

    def _parameters(self, parameters, path, query):
        for place, given in (("path", path), ("query", query)):
            known = {parameter["name"]: parameter for parameter in parameters if parameter["in"] == place}
            yield from (
                f"the {place} lacks {name}" for name in known if known[name].get("required") and name not in given
            )
            for name, value in given.items():
                if name not in known:
                    yield f"there is no {name} in the {place}"
                else:
                    schema = known[name]["schema"]
                    yield from self._validate(_from_text(str(value), schema), schema, name)

    def _body(self, operation, request):
        described = operation.get("requestBody")
        if request.body is None or described is None:
            if request.body is not None or (described or {}).get("required"):
                yield "it should have no body" if described is None else "it lacks its body"
            return
        # With files, the same JSON goes as the form's `payload_json`.
        schema = described["content"]["application/json"]["schema"]
        root = request.method + (f" {request.body['type']}" if request.path.endswith("/callback") else "")
        yield from self._validate(self._allowing(request.body, root), schema, "body")

    def _allowing(self, value, path):
        for why, (endings, described) in ALLOWANCES.items():
            if path.endswith(endings) and (other := described(value)) != value:
                self.allowed[why] += 1
                value = other
        if isinstance(value, dict):
            return {name: self._allowing(part, f"{path}.{name}") for name, part in value.items()}
        return [self._allowing(part, f"{path}[]") for part in value] if isinstance(value, list) else value

    def _validate(self, value, schema, name):
        for error in self._root.evolve(schema=schema).iter_errors(value):
            for leaf in _nearest(error):
                place, message = re.sub("[0-9]+", "", leaf.json_path[1:]), re.sub("[0-9]{9,}", "ID", leaf.message)
                yield f"{name}{place}: {message[-160:]}"


def _nearest(error):
    """Of a union's members, the errors of the one that comes nearest to fitting."""
    members = {}
    for part in error.context:
        members.setdefault(part.relative_schema_path[0], []).extend(_nearest(part))

    def distance(leaves):
        tags = sum(
            list(leaf.absolute_path)[len(error.absolute_path) :] in (["type"], [])
            and leaf.validator != "additionalProperties"
            for leaf in leaves
        )
        return tags, len(leaves)

    return min(members.values(), key=distance) if members else [error]


def _from_text(text, schema):
    """Discord reads 1 and 0 as booleans too: https://discord.com/developers/docs/reference#boolean-query-strings."""
    kinds = schema.get("type", "")
    if "boolean" in kinds:
        return {"1": True, "true": True, "0": False, "false": False}.get(text.lower(), text)
    return int(text) if "integer" in kinds and text.isdigit() else text
