"""The questions that each of the console's steps asks, and what it then does."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.kit import Blank, Post, escape
from cogs.season import endings, hosting, staff
from cogs.season.drafts import Draft, Unanswered
from cogs.season.panel import option_name
from cogs.season.reports import KINDS, STAKES
from engines.core import Illegal
from engines.core.fixtures import FixtureKind
from engines.core.options import few_values
from engines.season import model
from engines.season.options import OF_AN_EPISODE, Rules
from engines.season.views import View

CONSEQUENCES: dict[FixtureKind, str] = {
    "main": "Gives tokens, and a candidate",
    "death": "Its loser is eliminated",
    "final": "Counts as a game of the final",
    "extra": "Nothing follows but its garnets",
}


@dataclass(frozen=True)
class Deed:
    question: str
    do: Callable[[], Post | str | None]


def _step(draft: Draft, question: str, step: model.HostsStep) -> Deed:
    return Deed(question, lambda: hosting.rule(draft.season, step))


def _view(draft: Draft) -> View:
    return hosting.view_of(draft.season)


def _names(draft: Draft, seats: tuple[int, ...]) -> str:
    return f"**{draft.season.table.names(seats)}**"


def _lobby_warning(view: View) -> str:
    waiting = view.fixture and view.fixture.kind == "main" and not view.underway
    return " The Main Match's lobby may be replaced, and its game may change." if waiting else ""


def call(draft: Draft) -> Deed:
    view = _view(draft)
    kind = draft.one("What kind of match?", {kind: KINDS[kind] for kind in CONSEQUENCES}, CONSEQUENCES)
    titles = hosting.callable_games(draft.season)
    sizes = {id: f"{least}{f' to {most}' * (most > least)} players" for id, (least, most) in view.tables.items()}
    game = draft.one("Which game?", titles, sizes)
    among = view.alive if kind in ("death", "final") else (*view.alive, *view.jury)
    seats = draft.players("Who plays?", among, {"Everyone left": view.alive})
    question = f"Call **{escape(titles[game])}** ({KINDS[kind]}) for {_names(draft, seats)}?"
    return _step(draft, question, model.Call(game=game, kind=kind, seats=seats))


def eliminate(draft: Draft) -> Deed:
    view = _view(draft)
    seat = draft.player("Who leaves? For several, begin with the lowest place.", view.alive)
    question = f"Eliminate {_names(draft, (seat,))}{', who is immune' * (seat in view.immune)}?{_lobby_warning(view)}"
    return _step(draft, question, model.Eliminate(seats=(seat,)))


def bring_back(draft: Draft) -> Deed:
    view = _view(draft)
    seats = draft.players("Who comes back?", view.progress.order[len(view.alive) :])
    question = f"Bring back {_names(draft, seats)}?{' The final is called off.' * (view.next == 'final')}"
    return _step(draft, question + _lobby_warning(view), model.BringBack(seats=seats))


def give_immunity(draft: Draft) -> Deed:
    seats = draft.players("Who is immune in this episode?", _view(draft).alive)
    return _step(draft, f"Give immunity to {_names(draft, seats)}?", model.SetImmunity(seats=seats, immune=True))


def take_immunity(draft: Draft) -> Deed:
    seats = draft.players("Who loses their immunity?", _view(draft).immune)
    return _step(draft, f"Take immunity from {_names(draft, seats)}?", model.SetImmunity(seats=seats, immune=False))


def ask(draft: Draft) -> Deed:
    view = _view(draft)
    stake = draft.one(
        "What follows from it?", {stake: words or "Nothing: it is only counted." for stake, words in STAKES.items()}
    )
    groups = {"Everyone left": view.alive, "The jury": view.jury}
    choosers = draft.players("Who is asked?", (*view.alive, *view.jury), groups)
    secret = draft.one("Is it shown who chose what?", {False: "Show the ballots", True: "Show only the count"})
    among = Blank(label="Among whom (empty for all it can apply to)", example="Ann, Bob", required=False)
    own = Blank(label="Or your own answers, one a line", long=True, required=False)
    question, names, *answers = draft.words(
        "Ask", Blank(label="The question", limit=300), among, *[own] * (stake == "nothing")
    )
    lines = tuple(line.strip() for line in "".join(answers).splitlines() if line.strip())
    seats = endings.read_seats(draft.season, names)
    step = model.Ask(question=question, choosers=choosers, among=seats, answers=lines, stake=stake, secret=secret)
    return _step(draft, "", step)


def teams(draft: Draft) -> Deed:
    alive = _view(draft).alive
    first = draft.players("Who is in the first team? The rest are the second. `/episode teams` takes more.", alive)
    rest = tuple(seat for seat in alive if seat not in first)
    return _step(draft, f"{_names(draft, first)} against {_names(draft, rest)}?", model.SetTeams(teams=(first, rest)))


def item(draft: Draft) -> Deed:
    view = _view(draft)
    seat = draft.player("Whose items?", view.alive)
    changes = {(item, False): f"Take {item}" for item in view.items.get(seat, ())}
    changes |= {(item, True): f"Give {item}" for item in view.wares}
    item, held = draft.one("Which item? The option `own_items` adds yours.", changes)
    question = f"{escape(changes[item, held])} {'to' if held else 'from'} {_names(draft, (seat,))}?"
    return _step(draft, question, model.SetItem(seat=seat, item=item, held=held))


def result(draft: Draft) -> Deed:
    fixture = hosting.waiting_for(draft.season)
    if fixture.kind in ("death", "final") and len(fixture.ranked) == 2:
        winner = draft.player("Who won?", fixture.ranked)
        raise Unanswered(replace(endings.result_question(draft.season, [[winner]], []), in_place=True))
    ranking = Blank(label="Best first, with = for a tie", example="Ann > Bob = Cho > Dev", long=True)
    order, immune = draft.words("Enter the result", ranking, Blank(label="Anyone else immune", required=False))
    return Deed("", lambda: endings.ask_result(draft.season, order.replace("\n", ","), immune))


def override(draft: Draft) -> Deed:
    season, choice = draft.season, _view(draft).choice
    if choice is None:
        raise Illegal("There is nothing to choose just now.")
    names = {option: option_name(choice, option, season.table) for option in choice.options}
    option = draft.one("Which do you choose for them?", names)
    choose = hosting.override_answer if choice.answers else hosting.override
    return Deed(f"Choose **{escape(names[option], mentions=False)}**?", lambda: choose(season, option))


def alternate(draft: Draft) -> Deed:
    season = draft.season
    if not (waiting := season.setup.alternates):
        raise Illegal("There is no alternate. People become one with `/season join alternate:True`.")
    seat = draft.player("Whose place?", _view(draft).alive if season.started else range(len(season.setup.chairs)))
    question = f"Give the place of {_names(draft, (seat,))} to **{escape(waiting[0].name, mentions=False)}**?"
    return Deed(question, lambda: staff.bring_in_alternate(season, season.table.sitters[seat]))


def _few_numbers(name: str) -> tuple[str, ...]:
    """An option's values, if it is a small count."""
    schema = Rules.model_json_schema()["properties"][name]
    numbers = range(schema.get("minimum", 0), schema.get("maximum", -1) + 1)
    return tuple(map(str, numbers)) if len(numbers) < 10 else ()


def setting(draft: Draft) -> Deed:
    season, now = draft.season, hosting.this_episode(draft.season)
    episodes = {
        number: f"Episode {number}{' (this one)' * (number == now)}" for number in range(now, min(now + 25, 100))
    }
    episode = draft.one("For which episode? **Options** changes the whole season.", episodes)
    about = {name: Rules.model_fields[name].description for name in OF_AN_EPISODE} | {"name": "what it is called"}
    name = draft.one("Which option?", {name: name for name in OF_AN_EPISODE}, about)
    if values := few_values(hosting.rules_of(season), name) or _few_numbers(name):
        value = draft.one(f"`{name}`: {about[name]}.", {value: value for value in (*values, "default")})
    else:
        (value,) = draft.words(name, Blank(label="Its value, or default", example=about[name] or "", limit=600))
    question = f"Set `{name}` to **{escape(value)}** in episode {episode}?"
    return Deed(question, lambda: hosting.set_for_episode(season, episode, name, value))


def end(draft: Draft) -> Deed:
    return _step(draft, f"End episode {_view(draft).episode} as it stands?", model.EndEpisode())


def flow(draft: Draft) -> Deed:
    stop = not _view(draft).by_hand
    question = "Stop the flow? An open match goes on, and then the episode waits for your steps."
    return _step(draft, question if stop else "Hand the episode back to the flow?", model.SetFlow(by_hand=stop))


WIZARDS: dict[str, tuple[str, Callable[[Draft], Deed]]] = {
    "call": ("Call a game", call),
    "out": ("Eliminate", eliminate),
    "back": ("Bring back", bring_back),
    "safe": ("Give immunity", give_immunity),
    "unsafe": ("Take immunity", take_immunity),
    "ask": ("Ask for a choice or a vote", ask),
    "teams": ("Set teams", teams),
    "item": ("Give or take an item", item),
    "result": ("Enter the result", result),
    "choose": ("Make the open choice", override),
    "swap": ("Bring in an alternate", alternate),
    "end": ("End the episode", end),
    "set": ("Episode's options", setting),
    "flow": ("", flow),
}
"""Each by the name that posted controls hold, with its label."""
