"""A round from Ready to the posting of the clues, and its end. `naming.py` has what follows a buzz."""

from engines.core import Illegal, Turn
from engines.endless_horse_race.model import (
    SEATS,
    AddFake,
    CluesShown,
    ConfirmFake,
    DraftFake,
    DraftLapsed,
    DrawFake,
    Ending,
    FakeDrafted,
    FakesMarked,
    FakesToReword,
    HorsesShown,
    IsReady,
    Match,
    MatchOver,
    Pass,
    PostedClue,
    Puzzle,
    Race,
    Result,
    RoundOver,
    Rules,
    SabotageTaken,
)


def current_race(state: Match) -> Race:
    assert state.race is not None
    return state.race


def ready(state: Match, seat: int, turn: Turn[Rules]) -> None:
    if seat in state.ready:
        raise Illegal("You are ready already. The round starts when your opponent is too.")
    state.ready.append(seat)
    if len(state.ready) == len(SEATS):
        begin(state, turn)
    else:
        turn.announce(IsReady(seat=seat))


def begin(state: Match, turn: Turn[Rules]) -> None:
    """Shows the horses, or waits for a puzzle that suits the options as they now stand."""
    rules = state.rules = turn.options
    puzzle = state.puzzles.pop(state.round, None)
    if puzzle is None or (puzzle.difficulty and (len(puzzle.order), puzzle.difficulty) != _wanted(rules)):
        state.stage = "waiting"
        return
    state.stage, state.race = "sabotage", Race(puzzle=puzzle)
    turn.announce(HorsesShown(round=state.round, names=puzzle.names, real_clues=len(puzzle.clues)))
    if not rules.sabotages:
        post_clues(state, (), turn)


def _wanted(rules: Rules) -> tuple[int, str]:
    return rules.horses, rules.difficulty


def receive(state: Match, round: int, puzzle: Puzzle, turn: Turn[Rules]) -> None:
    if round < state.next_round:
        raise Illegal(f"Round {round} has already begun. The next puzzle to set is round {state.next_round}'s.")
    state.puzzles[round] = puzzle
    if state.stage == "waiting" and round == state.round:
        begin(state, turn)


def sabotage(
    state: Match, seat: int, action: AddFake | DraftFake | ConfirmFake | DrawFake | Pass, turn: Turn[Rules]
) -> None:
    race, left, clue = current_race(state), state.sabotages_left(seat), ""
    if not left and not isinstance(action, Pass):
        raise Illegal("You have no sabotages left, so you can only pass.")
    if isinstance(action, DraftFake):
        race.drafts[seat] = action.clue
        turn.tell(seat, FakeDrafted(clue=action.clue, unusual=action.unusual, submitted=race.sabotage.get(seat)))
        return
    draft = race.drafts.pop(seat, None)
    if isinstance(action, AddFake):
        clue = action.clue
    elif isinstance(action, ConfirmFake):
        if draft is None:
            raise Illegal("You have no fake to confirm. Write one first, as in `fake 3 beats 8`.")
        clue = draft
    elif isinstance(action, DrawFake):
        decoys = race.puzzle.decoys[seat :: len(SEATS)]
        if not decoys:
            raise Illegal("This round's clues are in the host's own words, so a drawn fake would stand out. Write one.")
        clue = decoys[race.draws[seat] % len(decoys)]
        race.draws[seat] += 1
    race.sabotage.put(seat, clue, turn.at)
    turn.tell(seat, SabotageTaken(clue=clue, left=left - bool(clue)))


def close_sabotage(state: Match, turn: Turn[Rules]) -> None:
    race = current_race(state)
    for seat in sorted(race.drafts):
        turn.tell(seat, DraftLapsed(clue=race.drafts.pop(seat)))
    for seat in race.written:
        state.sabotaged[seat] += 1
    if race.puzzle.own_words and race.written and turn.refereed:
        state.stage = "rewording"
        turn.tell_hosts(FakesToReword(fakes=tuple(race.written.values())))
    else:
        post_clues(state, (), turn)


def post_clues(state: Match, reworded: tuple[str, ...], turn: Turn[Rules]) -> None:
    race = current_race(state)
    if reworded and len(reworded) != len(race.written):
        raise Illegal(f"Give one line for each fake: {len(race.written)}, not {len(reworded)}.")
    fakes = zip(race.written, reworded or race.written.values(), strict=True)
    real: list[tuple[int | None, str]] = [(None, clue) for clue in race.puzzle.clues]
    mixed = turn.dice("shuffle", state.round).shuffled([*real, *fakes])
    race.posted = tuple(clue for _, clue in mixed)
    race.fakes = {seat: index for index, (seat, _) in enumerate(mixed) if seat is not None}
    race.sabotage.open()
    state.stage = "solving"
    state.buzzer.arm()
    turn.announce(CluesShown(clues=race.posted))


def mark_fakes(state: Match, turn: Turn[Rules]) -> None:
    race = current_race(state)
    if not state.buzzer.stamps and not race.marked:
        race.marked = True
        turn.announce(FakesMarked(race=state.buzzer.race, fakes=_fakes(race)))


def _fakes(race: Race) -> tuple[PostedClue, ...]:
    return tuple(PostedClue(index=index, text=race.posted[index]) for index in sorted(race.fakes.values()))


def end_round(state: Match, ending: Ending, scorers: tuple[int, ...], points: int, turn: Turn[Rules]) -> None:
    race, was_tiebreak = current_race(state), state.tiebreak
    for seat in scorers:
        state.scores[seat] += points
    state.quiet_tiebreaks = state.quiet_tiebreaks + 1 if was_tiebreak and ending == "no buzz" else 0
    turn.announce(
        RoundOver(
            round=state.round,
            ending=ending,
            scorers=scorers,
            points=points,
            scores=tuple(state.scores),
            names=race.puzzle.names,
            order=race.puzzle.order,
            fakes=_fakes(race),
        )
    )
    state.buzzer.disarm()
    state.rules, state.race, state.ready = turn.options, None, []
    scores, best = tuple(state.scores), max(state.scores)
    if best >= state.rules.points_to_win and best > min(scores):
        finish(
            state, Result(winner=scores.index(best), how="tiebreak" if was_tiebreak else "points", scores=scores), turn
        )
    elif state.tiebreak and state.quiet_tiebreaks >= state.rules.quiet_tiebreaks:
        finish(state, Result(winner=state.priority[0], how="priority", scores=scores), turn)
    else:
        state.stage, state.round = "ready", state.round + 1


def finish(state: Match, result: Result, turn: Turn[Rules]) -> None:
    state.stage, state.result, state.race, state.puzzles = "over", result, None, {}
    turn.announce(MatchOver(result=result))
