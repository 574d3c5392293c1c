"""Your team needs your beans to win its rounds, but you win by keeping them. *Kong* is Korean for bean.

The dice deal two teams, Red and White, and you have 10 `beans`. ⚖ With an odd number Red has the extra player, and
White shares as many beans as Red has, rounded down.

### A round
Put any number of your beans into your team's jar, in secret and for good. The fuller jar wins the round. Only the
losing jar's count is shown, and neither is after a draw.

⚖ A round lasts 4 minutes live or 24 hours daily, and a missed one puts in nothing. You see only your own beans, and
cannot give any away.

### The end
Three rounds win the match, or else the most wins after five. ⚖ If the teams are level, the latest win decides, and if
all five were drawn, everybody ties.

Whoever has the most beans left on the winning team wins, and whoever has the fewest on the losing team loses. The
winning team earns a garnet for each bean left, ⚖ up to 10 each (`max_prize`). Every move is then shown.
⚖ A resigner puts in nothing, even in the open round, and their team plays on.
"""

from typing import Any

from dealer import *

game("Dilemma of Kong", players=(4, 10), designers="The Genius (tvN)", garnets=30, minutes=15)
BEANS = setting(Number("beans", 1, 20), 10)
MAX_PRIZE = setting(Number("max_prize", 0, 30), 10)
TIME = setting(Time("round_time"), paced(240, 86_400))
beans = figure("beans")

teams: dict[str, list[Player]] = {}
given: list[dict[Player, int]] = []
wins: list[str | None] = []  # Who won each round, or None for a draw.


def jar(team: str, at: int) -> int:
    return sum([given[at][player] for player in teams[team]])


def team_of(player: Player) -> str:
    return "Red" if player in teams["Red"] else "White"


def weigh(put: dict[Player, int]) -> None:
    given.append(put)
    red, white = jar("Red", -1), jar("White", -1)
    wins.append("Red" if red > white else "White" if white > red else None)
    reveal(f"{wins[-1]} wins the round. The losing jar held {min(red, white)}." if wins[-1] else "The round is drawn.")
    for player in put:
        beans[player] -= put[player]
        tell(player, f"Your beans: {beans[player]}.")


def jars(team: str, *, open: bool = False) -> Part:
    tiles = [Tile("🫘", "black", label=f"Round {at + 1}") for at in range(5)]
    for at, winner in enumerate(wins):
        face = jar(team, at) if open or winner not in (team, None) else "★" if winner else "="
        verdict = "won" if winner == team else "lost" if winner else "drawn"
        tiles[at] = Tile(face, team.lower(), label=verdict, state=None if winner == team else "used")
    return Row(tiles, f"{team}'s jars", big=True)


def board(viewer: Player | None) -> Board:
    red, white = [[Panel(p, f"{team} team") for p in teams[team]] for team in teams]
    own = Row([Tile("🫘", "black")] * min(beans[viewer], 39), f"Your beans: {beans[viewer]}") if viewer else None
    return Board(jars("Red"), *red, jars("White"), *white, own, note="first to 3")


def every_move(team: str) -> Part:
    rows = [[p, [Tile(put[p], team.lower()) for put in given], beans[p]] for p in teams[team]]
    return Table(rows, [team, "Put in", "Kept"])


async def play(players: list[Player]) -> None:
    dealt, reds = shuffled(players), (len(players) + 1) // 2
    teams.update({"Red": dealt[:reds], "White": dealt[reds:]})
    for team, members in teams.items():
        beans.update(dict.fromkeys(members, BEANS * reds // len(members)))
        reveal(f"{team}, with {beans[members[0]]} beans each: {', '.join(members)}.")
    view(board)
    knows(lambda p: (team_of(p), wins, beans[p]))
    while len(wins) < 5 and max(wins.count("Red"), wins.count("White")) < 3:
        weigh(await sealed(players, lambda p: Number("beans", 0, max(0, beans[p])), default=0, time=TIME))
    view(lambda _: Board(jars("Red", open=True), every_move("Red"), jars("White", open=True), every_move("White")))
    latest_first = [team for team in reversed(wins) if team]
    if not latest_first:
        finish(dict.fromkeys(players, 0), "every round was drawn")
    best = max(latest_first, key=lambda team: wins.count(team))
    prizes = {p: max(0, min(beans[p], MAX_PRIZE)) for p in teams[best]}
    finish({p: (p in teams[best], beans[p]) for p in players}, f"{best} wins, and the most beans left", prizes=prizes)


def computer(me: Me, moves: list[Any]) -> Any:
    """Spreads its beans over the wins that its team still needs, and leaves more to the others when they are ahead."""
    if not moves:
        return None
    team, results, held = me.knows
    won, lost = results.count(team), len(results) - results.count(team) - results.count(None)
    fair_share = max(0, held) * (3 + lost) // (4 * (4 - won))
    return min(max(moves), roll(fair_share // 2, fair_share + 1))
