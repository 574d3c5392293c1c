"""Reads a script's title, table, settings and rules from its source, without running any of it."""

import ast
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, ValidationError, create_model, validate_call

from engines.core import Duration, GameInfo, Options, Role
from engines.core.names import id_of
from engines.core.options import DAY, format_duration
from engines.core.scripts import ScriptFault, syntax_tree
from engines.core.text.english import plural

LONGEST, LONGEST_RULES, MOST_SEATS, MOST_SETTINGS = 64_000, 6000, 24, 12
MODULES = ("dealer", "collections", "dataclasses", "functools", "itertools", "math", "re", "typing")
_Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,23}$")]
_Count = Annotated[int, Field(ge=0, le=MOST_SEATS)]
_Counts = _Count | tuple[_Count, _Count]


@dataclass(frozen=True)
class Header:
    info: GameInfo
    rules: str
    options_type: type[Options]
    settings: tuple[str, ...]
    times: tuple[str, ...]
    has_computer: bool


def _role(name: str, counts: int | tuple[int, int]) -> Role:
    least, most = (counts, counts) if isinstance(counts, int) else sorted(counts)
    return Role(name=name, least=least, most=most, usual=max(least, min(most, 6)) if name == "player" else least)


@validate_call
def _game(
    title: Annotated[str, Field(pattern=r"^\w[\w .,!?'’&()+-]{0,39}$")],
    *,
    players: _Counts,
    id: Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=32)] | None = None,
    kind: Literal["main", "death", "final"] = "main",
    designers: Annotated[str, Field(max_length=100)] = "",
    guests: dict[_Name, _Counts] | None = None,
    garnets: Annotated[int, Field(ge=0, le=1000)] = 0,
    minutes: Annotated[int, Field(ge=1, le=1440)] | None = None,
) -> tuple[GameInfo, int]:
    roles = (_role("player", players), *(_role(name, counts) for name, counts in (guests or {}).items()))
    if roles[0].least < 2 or sum(role.most for role in roles) > MOST_SEATS or "player" in (guests or ()):
        raise ValueError(f"a game has at least 2 players, and at most {MOST_SEATS} seats")
    id = id or id_of(title) or "game"
    info = GameInfo(id=id, title=title, summary="", kind=kind, roles=roles, designers=designers)
    return info.but(uses_garnets=garnets > 0, minutes=minutes), garnets


@validate_call
def _number(name: _Name, low: int, high: int, step: int = 1) -> tuple[str, Any]:
    return name, Annotated[int, Field(ge=low, le=high, description=f"from {low:,} to {high:,}")]


@validate_call
def _choice(name: _Name, options: list[Annotated[str, Field(pattern=r"^[a-z0-9_ -]{1,40}$")]]) -> tuple[str, Any]:
    return name, Annotated[Literal[tuple(options)], Field(description=" or ".join(options)[:100])]


@validate_call
def _time(name: _Name) -> tuple[str, Any]:
    return name, None


@validate_call
def _figure(name: _Name, start: int = 0) -> str:
    return name


class _Paced(NamedTuple):
    live: object
    daily: object


def _option(kind: Any, default: object) -> tuple[Any, object]:
    """A default that depends on the pace is left to the script, and shows as `auto`."""
    if isinstance(default, _Paced):
        return kind | None, Field(None, description=f"auto: {default.live} live, {default.daily} daily")
    return kind, default


def _length(time: Any) -> str:
    if isinstance(time, _Paced):
        return f"{_length(time.live)} live, {_length(time.daily)} daily"
    return format_duration(time) if isinstance(time, int | float) else "as the script has it"


def _setting(field: tuple[str, Any], default: object) -> tuple[str, Any, object]:
    return *field, default


_CALLS: dict[str, Any] = {"game": _game, "setting": _setting, "figure": _figure}
_WITHIN: dict[str, Any] = {"Number": _number, "Choice": _choice, "Time": _time, "paced": _Paced}


def _called(node: ast.AST) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def _evaluate(node: ast.expr) -> Any:
    if not (isinstance(node, ast.Call) and (call := (_CALLS | _WITHIN).get(_called(node)))):
        try:
            return ast.literal_eval(node)
        except ValueError:
            raise ValueError("write its values out, with no names or sums") from None
    return call(*map(_evaluate, node.args), **{str(word.arg): _evaluate(word.value) for word in node.keywords})


def _parse(source: str) -> tuple[ast.Module, set[str]]:
    """A script's tree, and every name that it uses."""
    if len(source) > LONGEST:
        raise ScriptFault(f"A script has at most {LONGEST:,} characters.")
    try:
        tree = syntax_tree(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ScriptFault(f"This is not Python: {getattr(error, 'msg', error)}.", getattr(error, "lineno", 0)) from None
    top = [line.value for line in tree.body if isinstance(line, ast.Expr | ast.Assign | ast.AnnAssign)]
    nodes = [*ast.walk(tree)]
    for node in (node for node in nodes if isinstance(node, (ast.Import, ast.ImportFrom, ast.Call))):
        line = node.lineno
        if not isinstance(node, ast.Call):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module or ""]
            if any(name.partition(".")[0] not in MODULES for name in names):
                raise ScriptFault(f"A script can import only {', '.join(MODULES)}.", line)
        elif _called(node) in ("id", "hash"):
            raise ScriptFault(f"`{_called(node)}()` differs from run to run, so a script cannot use it.", line)
        elif _called(node) == "print":
            raise ScriptFault("A script has nowhere to print. Use `tell(HOST, ...)`.", line)
        elif _called(node) in _CALLS and node not in top:
            raise ScriptFault(f"`{_called(node)}()` belongs on a line of its own, outside any function.", line)
    if not any(isinstance(line, ast.AsyncFunctionDef) and line.name == "play" for line in tree.body):
        raise ScriptFault("A script needs `async def play(players):`.")
    return tree, {node.id for node in nodes if isinstance(node, ast.Name)}


def _calls(tree: ast.Module) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {name: [] for name in _CALLS}
    for line in tree.body:
        if (call := getattr(line, "value", None)) and (name := _called(call)) in _CALLS:
            try:
                found[name].append(value := _evaluate(call))
                if name == "setting":
                    if hasattr(Options, value[0]) or value[0] in (*Options.model_fields, "priority", "garnets"):
                        raise ValueError(f"`{value[0]}` is the name of one of Dealer's own options")
                    for default in value[2] if isinstance(value[2], _Paced) else [value[2]]:
                        create_model("Trial", value=(value[1] or int | None, ...))(value=default)
            except ValidationError as error:
                first = error.errors()[0]
                raise ScriptFault(
                    f"In {name}(), {first['input']!r:.40} will not do: {first['msg']}.", line.lineno
                ) from None
            except (TypeError, ValueError, AssertionError) as error:
                raise ScriptFault(f"{name}() cannot be read: {error}.", line.lineno) from None
    return found


def read_header(source: str) -> Header:
    tree, used = _parse(source)
    calls, rules = _calls(tree), ast.get_docstring(tree) or ""
    if len(calls["game"]) != 1:
        raise ScriptFault('A script needs one line like `game("My Game", players=(3, 12))`.')
    if not 0 < len(rules) <= LONGEST_RULES:
        raise ScriptFault(f"A script begins with its rules in triple quotes, of up to {LONGEST_RULES:,} characters.", 1)
    if len(calls["setting"]) > MOST_SETTINGS:
        raise ScriptFault(f"A script has at most {MOST_SETTINGS} settings.")
    info, limit = calls["game"][0]
    summary = " ".join(rules.partition("\n\n")[0].split())[:200]
    settings = {name: _option(kind, default) for name, kind, default in calls["setting"] if kind}
    times = {name: f"auto: {_length(default)}" for name, kind, default in calls["setting"] if not kind}
    times |= {
        name: f"for a {phase} with no time of its own (auto: {_length(_Paced(live, DAY))})"
        for name, phase, live in (("round_time", "sealed round", 300), ("turn_time", "turn", 60))
        if name not in times
    }
    fields: dict[str, Any] = settings | {
        name: (Duration | None, Field(None, description=about)) for name, about in times.items()
    }
    if limit:
        summary += f" A player can gain or lose up to {plural(limit, 'garnet')}."
        fields["garnet_limit"] = (
            int,
            Field(limit, ge=0, le=1000, description="the most that one player can gain or lose"),
        )
    options = create_model("Settings", __base__=Options, **fields)
    options.fixed = frozenset(settings)
    info = info.but(summary=summary, figures=tuple(calls["figure"]), has_rooms="room" in used)
    computers = [line for line in tree.body if isinstance(line, ast.FunctionDef) and line.name == "computer"]
    if computers and "knows" not in used:
        raise ScriptFault(
            "A computer gets what `knows(lambda p: ...)` gives it. Call that in play().", computers[0].lineno
        )
    return Header(info, rules, options, tuple(settings), tuple(times), bool(computers))
