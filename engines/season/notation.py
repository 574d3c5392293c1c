"""A season's moves and results as text. A seat is written `#3`; the panel turns names into that."""

import re

from engines.core import Illegal, Outcome
from engines.core.fixtures import Fixture, MatchResult
from engines.core.text.refusals import not_a_move
from engines.core.text.typed import plain
from engines.season.model import Answer, Buy, Call, Eliminate, Give, Move, Pick, Reopen, SetFlow

HOW = "Send a player's name to choose them, `give 2 to` a name, or `buy` an item."


def parse_move(text: str) -> Move:
    words = plain(text)
    if found := re.fullmatch(r"pick #([0-9]{1,2})", words):
        return Pick(seat=int(found[1]))
    if found := re.fullmatch(r"give (-?[0-9]{1,6}) to #([0-9]{1,2})", words):
        return Give(amount=int(found[1]), to=int(found[2]))
    if words.startswith("buy "):
        return Buy(item=words[4:100])
    if words.strip(".!") == "done":
        return Pick(seat=None)
    if words.startswith("answer "):
        return Answer(text=words[7:200])
    if words == "reopen":
        return Reopen()
    if found := re.fullmatch(r"call (main|death|final|extra) (\S+)((?: #[0-9]{1,2})+)", words):
        return Call.model_validate({"kind": found[1], "game": found[2], "seats": found[3].split(" #")[1:]})
    if found := re.fullmatch(r"eliminate #([0-9]{1,2})", words):
        return Eliminate(seats=(int(found[1]),))
    if words == "resume":
        return SetFlow(by_hand=False)
    raise not_a_move(text, HOW)


def entered_result(fixture: Fixture, places: list[list[int]], immune: list[int]) -> MatchResult:
    """A host's result, best first. Those left out share the place above the last, or in a duel come second."""
    named = [seat for place in places for seat in place]
    if len(set(named)) < len(named):
        raise Illegal("Somebody is named twice.")
    if not set(named + immune) <= {place.holder for place in fixture.places} or not set(named) <= set(fixture.ranked):
        raise Illegal("Somebody named is not one of this match's players.")
    if rest := [seat for seat in fixture.ranked if seat not in named]:
        if len(places) < 2 and (fixture.kind == "main" or (fixture.kind == "death" and len(rest) > 1)):
            raise Illegal("Name the winners and the losers at least, with a comma between.")
        places = [*places[:-1], rest, places[-1]] if len(places) > 1 else [*places, rest]
    if len(places) == 1 and fixture.kind in ("death", "final"):
        raise Illegal("This match needs a winner. Name them first.")
    ranking = tuple(map(tuple, places))
    winners = ranking[0] if len(ranking) > 1 else ()
    outcome = Outcome(
        ranking=ranking, winners=winners, losers=ranking[-1], immune=tuple(immune), reason="entered by a host"
    )
    return MatchResult(fixture=fixture, outcome=outcome)
