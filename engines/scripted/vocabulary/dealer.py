"""What a script imports, and the loop that takes its steps. Types are in the stub.

This folder runs inside the sandbox, so nothing that it reports is trusted.
A match begun under this vocabulary must go on saying the same under every later release.
"""

import asyncio
import json

from _asking import action, answer, buzzer, offers, room, sealed, together, turn, wait
from _boards import Board, Grid, Meter, Panel, Row, Table, Tile, neighbours, shifted, squares
from _computers import Me, _mind, _think, after
from _fields import Choice, Field, Many, Move, Number, Text, Time, _reading, _value, _wire
from _table import (
    HOST,
    Clock,
    Fraction,
    M,
    Player,
    _for,
    _over,
    _seats,
    _spin,
    announce,
    elapsed,
    figure,
    game,
    garnets,
    knows,
    leaders,
    now,
    paced,
    pay,
    pick,
    refuse,
    resigned,
    reveal,
    roll,
    seated,
    seconds,
    setting,
    shuffled,
    tell,
    view,
    when_resigned,
)
from host import exchange, idle, refused


def finish(scores, reason, *, winners=None, losers=None, immune=None, prizes=None):
    if sorted(scores) != sorted(seated("player")):
        raise ValueError("finish() needs a score for each player, and for nobody else")
    for player, amount in (prizes or {}).items():
        if amount and player not in M.gone:
            pay(player, amount, "a prize")
            M.out[-1]["prize"] = True
    levels = sorted(set(scores.values()))
    M.result = {"levels": {player: levels.index(scores[player]) for player in scores}, "reason": str(reason)}
    for name, who in (("winners", winners), ("losers", losers), ("immune", immune)):
        M.result[name] = None if who is None else _seats(who)
    exchange(_report())


# Taking a step


def _actions(seat):
    return [] if seat in M.gone else [way for block in M.blocks for way in block.ways(seat)]


def _sight(seat, common):
    sight, board = {"actions": _wire(_actions(seat))}, _for(M.view[0], seat) if M.view and seat != HOST else None
    if board != common and seat != HOST:
        sight["board"] = board
    asked = []
    for ask in M.asks:
        if ways := ask.ways(seat):
            held, asked = _reading(ways, ask.held[seat]) if seat in ask.held else None, ways
            sight.update({"ask": ask.name, "ways": _wire(ways), "held": held})
    if M.knows and seat != HOST and (asked or sight["actions"]):
        sight["mind"] = _mind(seat, asked)
    return sight


def _report():
    report = {"out": M.out, "result": M.result, "rolls": M.rolls}
    if not M.step.get("quiet"):
        report["board"] = common = _for(M.view[0], None) if M.view else None
        report["sights"] = {seat: _sight(seat, common) for seat in [*M.seats, HOST]}
        report["view_mark"], report["knows_mark"] = M.view[1] if M.view else 0, M.knows[1] if M.knows else 0
        report["rooms"] = {name: [seat for seat in who if seat not in M.gone] for name, who in M.rooms.items()}
        report["blocks"] = [{"mark": block.mark, "public": block.public} for block in M.blocks]
        report["asks"] = [
            {
                "name": ask.name,
                "kind": ask.kind,
                "seconds": ask.seconds,
                "mark": ask.mark,
                "public": ask.public,
                "private": ask.private,
                "showing": ask.showing,
                "early": ask.early,
            }
            for ask in M.asks
        ]
    return json.dumps(report)


def _take(step):
    M.step, M.out, M.purses, M.named = step, [], dict(step["garnets"]), [ask.name for ask in M.asks]
    seat, do = step.get("who"), step["do"]
    ask = [ask for ask in M.asks if ask.name == step["ask"]][0] if "ask" in step else None
    if do == "act":
        for block in [] if seat in M.gone else M.blocks:
            if found := _value(block.ways(seat), step["move"]):
                block.take(seat, step["move"], found[0])
                return
        refused("That move is not open to you now.")
    elif do == "answer":
        found = _value(ask.ways(seat), step["move"])
        if not found:
            refused("That move is not open to you now.")
        if ask.check:
            ask.check(seat, found[0])
        ask.held[seat] = step["move"]
        if ask.kind != "sealed":
            ask.close()
    elif do == "close":
        ask.held.update(step.get("first", {}))
        ask.close()
    elif do == "resign":
        M.gone.append(seat)
        if M.farewell:
            M.farewell(seat)
    elif do == "adjust":
        M.figures[step["figure"]][seat] += step["amount"]


def _settle():
    """Drops what no longer fits, and closes the first ask that has nothing left to wait for."""
    for block in M.blocks:
        block.tidy()
    for ask in M.asks:
        for seat in [seat for seat in ask.held if not ask.value(seat)]:
            ask.void(seat)
    for ask in M.asks:
        if ask.is_over():
            ask.close()
            return


async def _serve():
    while True:
        # Dealer wakes the ask with this mark, and comes back here once every job is waiting again.
        await idle(M.woken.pop(0) if M.woken else None)
        _settle()
        if not M.woken:
            _take(json.loads(exchange(_report())))


async def _play(play):
    await play(seated("player"))
    raise RuntimeError("play() came to its end without calling finish()")


async def _main(play):
    await asyncio.gather(_play(play), _serve())
