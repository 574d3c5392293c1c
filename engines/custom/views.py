"""What each reader may know of a custom match."""

from collections.abc import Mapping

from engines.core import Viewer, Watcher
from engines.custom import answers
from engines.custom.plan import Figure, Plan, Words
from engines.custom.state import CallView, FigureView, Match, Race, Round, Turns, View


def open_entries(match: Match) -> dict[int, Words]:
    return match.call.sealed.entries if isinstance(match.call, Round) else {}


def view(match: Match, plan: Plan, viewer: Viewer) -> View:
    call, seat, host = match.call, viewer if isinstance(viewer, int) else -1, viewer is Watcher.HOST
    sealed = {call.number: dict(sorted(call.sealed.entries.items()))} if isinstance(call, Round) else {}
    mine, decider = open_entries(match).get(seat), plan.decider
    may_act = call is not None and seat in (
        [call.mover] * (not call.pending) if isinstance(call, Turns) else call.seats
    )
    taken = match.acted.get(seat, [])
    actions = [action for action in plan.actions if taken.count(action.name) < action.uses and not match.outcome]

    def figure_view(figure: Figure) -> FigureView:
        shown = host or not figure.private or bool(match.outcome)
        values = {own: value for own, value in enumerate(match.values(figure)) if shown or own == seat}
        lowest = plan.lowest_wins and figure == decider
        return FigureView(name=figure.name, private=figure.private, values=values, lowest_wins=lowest)

    def known(places: Mapping[int, str], how: str) -> dict[int, str]:
        return {
            other: name
            for other, name in sorted(places.items())
            if host or how == "open" or other == seat or (how == "secret" and name == places.get(seat))
        }

    return View(
        is_host=host,
        scores=match.values(decider) if decider and (host or match.outcome or not decider.private) else (),
        lowest_wins=plan.lowest_wins,
        figures=tuple(map(figure_view, plan.figures)),
        teams=known(match.teams, plan.teams),
        rooms=known(match.rooms, "secret"),
        seat=viewer if isinstance(viewer, int) else None,
        players=len(match.ranked),
        resigned=tuple(match.resigned),
        rounds=match.rounds,
        race=match.buzzer.race,
        call=_call_view(match, call, seat) if call else None,
        may_act=may_act,
        awaited=may_act and mine is None and not (isinstance(call, Race) and seat in match.buzzer.stamps),
        mine=mine,
        may_restore=isinstance(call, Round) and bool(call.replaced.get(seat)),
        actions=tuple(
            answers.action_way(each, match.contenders, seat) for each in actions if seat not in match.resigned
        ),
        used_up=tuple(action.name for action in plan.actions if action not in actions),
        last_told=match.last_told.get(seat),
        held=tuple(match.held),
        submissions=match.held | sealed if host else {},
        plan=plan if host or not match.plan_is_secret else None,
        next_round=match.next_round if match.next_round < len(plan.schedule) else None,
        last_results=match.last_results if host else "",
        outcome=match.outcome,
    )


def _call_view(match: Match, call: Round | Race | Turns, seat: int) -> CallView:
    ways = answers.ways(call.fields, match.contenders, call.mover if isinstance(call, Turns) else seat)
    shown = CallView(
        kind=call.kind, number=call.number, words=call.words, fields=call.fields, ways=ways, follows=match.follows
    )
    if isinstance(call, Turns):
        reserve = match.reserves(call).reserve(call.mover, call.limits)
        return shown.but(
            mover=call.mover,
            reserve=reserve,
            approval=call.approval,
            running_out=call.running_out,
            pending=call.pending,
        )
    return shown.but(showing=call.showing, locked=call.locked) if isinstance(call, Round) else shown
