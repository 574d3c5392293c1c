"""Which tables a game can be played at."""

from collections.abc import Iterable, Sequence

from engines.core.dice import Dice
from engines.core.errors import Illegal
from engines.core.nouns import GameInfo, Role, Seat


def one(role: Role) -> str:
    """A role with its article: "a player", "an opponent", "the goddess"."""
    return f"{'the' if role.most == 1 else 'an' if role.name[0] in 'aeiou' else 'a'} {role.name}"


def describe(role: Role) -> str:
    if role.of:
        return f"{one(role)} for each {role.of}"
    count = str(role.most) if role.least == role.most else f"{role.least} to {role.most}"
    return f"{count} {role.name}{'s' * (role.most != 1)}"


def check_counts(info: GameInfo, roles: Sequence[str]) -> None:
    for role in info.roles:
        count = roles.count(role.name)
        if not role.of and not role.least <= count <= role.most:
            raise Illegal(f"{info.title} needs {describe(role)}, and there {'is' if count == 1 else 'are'} {count}.")


def usual_table(info: GameInfo, ranked: int | None = None, guests: int | None = None) -> list[Seat]:
    """A full table, with the ranked seats first. `guests` is how many take the last role."""
    seats: list[Seat] = []
    for role in info.roles:
        count = ranked if ranked is not None and role is info.roles[0] else role.usual
        if guests is not None and role is info.roles[-1] and role is not info.roles[0]:
            count = guests
        owners = [seat.number for seat in seats if seat.role == role.of] if role.of else [None] * count
        seats += [Seat(number=len(seats) + index, role=role.name, of=of) for index, of in enumerate(owners)]
    check_counts(info, [seat.role for seat in seats])
    return seats


def by_priority(seats: Iterable[Seat]) -> tuple[int, ...]:
    """The seats' numbers, the highest priority first."""
    return tuple(seat.number for seat in sorted(seats, key=lambda seat: seat.priority))


def prioritised(seats: Sequence[Seat], chosen: Sequence[int], dice: Dice) -> list[Seat]:
    """Gives every seat its priority: first those that the host put in order, then the rest by the dice."""
    order = [*chosen, *dice.shuffled(seat.number for seat in seats if seat.number not in chosen)]
    return [seat.but(priority=order.index(seat.number)) for seat in seats]
