"""What each reader may know."""

from engines.core import Dice, Viewer, Watcher
from engines.endless_horse_race.model import SEATS, HostView, Match, Race, RaceView, SeatView, View


def view(state: Match, viewer: Viewer) -> View:
    return View(
        rules=state.rules,
        stage=state.stage,
        round=state.round,
        tiebreak=state.tiebreak,
        scores=tuple(state.scores),
        ready=tuple(state.ready),
        buzzer_race=state.buzzer.race,
        race=_race(state.race) if state.race else None,
        result=state.result,
        me=_seat(state, viewer) if isinstance(viewer, int) else None,
        host=_host(state) if viewer is Watcher.HOST else None,
    )


def _race(race: Race) -> RaceView:
    return RaceView(
        names=race.puzzle.names,
        real_clues=len(race.puzzle.clues),
        own_words=race.puzzle.own_words,
        clues=race.posted,
        fakes=tuple(sorted(race.fakes.values())) if race.marked else None,
        buzzed_after=race.buzzed_after if race.attempt else None,
        place=race.place,
        attempt=race.attempt.model_copy() if race.attempt else None,
    )


def _seat(state: Match, seat: int) -> SeatView:
    return SeatView(
        seat=seat,
        sabotages_left=state.sabotages_left(seat),
        submitted=state.race.sabotage.get(seat) if state.race else None,
        draft=state.race.drafts.get(seat) if state.race else None,
        fake=state.race.fakes.get(seat) if state.race else None,
        buzzed=seat in state.buzzer.stamps,
    )


def _host(state: Match) -> HostView:
    race = state.race
    return HostView(
        sabotages_left=tuple(map(state.sabotages_left, SEATS)),
        puzzle=race.puzzle if race else state.puzzles.get(state.round),
        written=race.written if race else {},
        fakes=dict(race.fakes) if race else {},
        uploaded=tuple(round for round, puzzle in sorted(state.puzzles.items()) if not puzzle.difficulty),
    )


def vary_secrets(state: Match, viewer: Viewer, dice: Dice) -> None:
    if viewer is Watcher.HOST:
        return
    others = [seat for seat in SEATS if seat != viewer]
    for seat in others:
        state.sabotaged[seat] = dice.below(state.sabotaged[seat] + 1)
    for round, puzzle in state.puzzles.items():
        order, names = tuple(dice.shuffled(puzzle.order)), tuple(dice.shuffled(puzzle.names))
        state.puzzles[round] = puzzle.but(order=order, names=names, clues=puzzle.clues[1:])
    if race := state.race:
        _vary_race(race, others, dice)


def _vary_race(race: Race, others: list[int], dice: Dice) -> None:
    puzzle = race.puzzle
    order = (*dice.shuffled(puzzle.order[: race.place]), *puzzle.order[race.place :])
    clues = tuple(dice.choice(puzzle.clues + puzzle.decoys) for _ in puzzle.clues)
    decoys = (dice.choice(clues) if index % 2 in others else decoy for index, decoy in enumerate(puzzle.decoys))
    race.puzzle = puzzle.but(order=order, clues=clues, decoys=tuple(decoys))
    for seat in others:
        if seat in race.sabotage.entries:
            race.sabotage.entries[seat] = dice.choice(("", *clues))
        if race.drafts.pop(seat, None) is None and not race.posted:
            race.drafts[seat] = dice.choice(clues)
        if seat in race.fakes and not race.marked:
            race.fakes[seat] = dice.choice([at for at in range(len(race.posted)) if at not in race.fakes.values()])
