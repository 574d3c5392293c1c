"""The suite must fail a game that is broken in each of the ways that it looks for."""

from itertools import count

import pytest
from pydantic import Field

from engines.core import Game, Illegal, conformance
from engines.core.conformance import Nonconforming, Trial
from tests.support.duel import Count, Duel, Lost, Said


class LeaksInAView(Duel):
    def view(self, state, viewer):
        return super().view(state, viewer).but(total=sum(state.secrets))


class LeaksInAnEvent(Duel):
    def play(self, state, seat, action, turn):
        turn.announce(Said(seat=seat, total=state.secrets[seat], used=0))
        super().play(state, seat, action, turn)


class LeaksBesideAReveal(Duel):
    def resign(self, state, seat, turn):
        super().resign(state, seat, turn)
        turn.announce(Said(seat=seat, total=state.secrets[seat], used=0))


class AnnouncesASecretDraw(Duel):
    def play(self, state, seat, action, turn):
        state.secrets[seat] = turn.dice("draw", state.turn).below(99)
        turn.announce(Lost(seat=state.secrets[seat]))
        super().play(state, seat, action, turn)


class LeaksInADeadline(Duel):
    def deadlines(self, state):
        return [deadline.but(seconds=20 + state.secrets[0]) for deadline in super().deadlines(state)]


class LeaksInARefusal(Duel):
    def deal(self, options, seats, turn):
        return super().deal(options, seats, turn).model_copy(update={"secrets": [0, 0]})

    def play(self, state, seat, action, turn):
        if state.secrets[1 - seat]:
            raise Illegal("Not against that secret.")
        super().play(state, seat, action, turn)


class VariesNothing(Duel):
    def vary_secrets(self, state, viewer, dice):
        pass


class HasUndeclaredSecrets(Duel):
    vary_secrets = Game.vary_secrets

    def play(self, state, seat, action, turn):
        turn.tell(seat, Said(seat=seat, total=0, used=0))
        super().play(state, seat, action, turn)


class NeverEnds(Duel):
    def outcome(self, state):
        return None


class TimesOutForEver(Duel):
    def time_up(self, state, phase, turn):
        state.turn += 1


class UsesOutsideChance(Duel):
    rolls = count()

    def play(self, state, seat, action, turn):
        super().play(state, seat, action, turn)
        turn.announce(Said(seat=seat, total=next(self.rolls), used=0))


class Forgetful(Count):
    mover: int = Field(0, exclude=True)

    def clone(self):
        return self.model_copy(deep=True)


class ForgetsWhenStored(Duel):
    state_type = Forgetful

    def deal(self, options, seats, turn):
        return Forgetful(**super().deal(options, seats, turn).model_dump())


class Shared(Count):
    def clone(self):
        return self


class ChangesBeforeRefusing(Duel):
    state_type = Shared

    def deal(self, options, seats, turn):
        return Shared(**super().deal(options, seats, turn).model_dump())

    def play(self, state, seat, action, turn):
        state.seconds += 1
        super().play(state, seat, action, turn)


class RewardsResigning(Duel):
    def resign(self, state, seat, turn):
        super().resign(state, 1 - seat, turn)


@pytest.mark.parametrize(
    ("broken", "check", "finding"),
    [
        (LeaksInAView, conformance.secrets_stay_secret, "shows in the view"),
        (LeaksInAnEvent, conformance.secrets_stay_secret, "is told after"),
        (LeaksBesideAReveal, conformance.secrets_stay_secret, "is told after"),
        (AnnouncesASecretDraw, conformance.secret_moves_stay_secret, "a secret move shows"),
        (LeaksInADeadline, conformance.secrets_stay_secret, "shows in the view"),
        (LeaksInARefusal, conformance.secrets_stay_secret, "is told after"),
        (VariesNothing, conformance.secrets_stay_secret, "never changed"),
        (HasUndeclaredSecrets, conformance.secrets_stay_secret, "must say how"),
        (NeverEnds, conformance.random_matches_end, "did not end"),
        (TimesOutForEver, conformance.silence_ends_or_parks, "runs on and on"),
        (UsesOutsideChance, conformance.replays_agree, "replay"),
        (ForgetsWhenStored, conformance.state_survives_storage, "stored"),
        (ChangesBeforeRefusing, conformance.refusals_change_nothing, "changed the match"),
        (RewardsResigning, conformance.resignations_are_survived, "does not rank last"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_broken_game_fails(broken, check, finding, monkeypatch):
    for module in ("conformance", "running.selfplay"):
        monkeypatch.setattr(f"engines.core.{module}.LONGEST_LOG", 500)
    with pytest.raises(Nonconforming, match=finding):
        check(Trial(broken()))
