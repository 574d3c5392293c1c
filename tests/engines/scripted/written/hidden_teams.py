"""You are secretly on team Sun or team Moon, and know only your own side. Outnumber the other team in the rooms.

In each of 4 rounds, secretly choose the attic, the cellar or the garden. If you do not, you go to the garden.
Everybody then sees who is where, and each room has 3 minutes of private talk. A team scores a point for each room in
which it has more than half of the people. Only each team's number of rooms is shown.

The team with more points wins together and the other loses. Level points are a draw.
With an odd number of players, Sun has one more member.
"""

from dealer import Board, Choice, Row, Table, finish, game, reveal, room, sealed, shuffled, tell, view, wait

game("Hidden Teams", players=(6, 12))
ROOMS = ["attic", "cellar", "garden"]
TEAMS = ["Sun", "Moon"]


async def play(players):
    team = {p: TEAMS[i % 2] for i, p in enumerate(shuffled(players))}
    score = dict.fromkeys(TEAMS, 0)
    inside = {}
    for p in players:
        tell(p, f"You are on team {team[p]}.")

    def board(p):
        return Board(
            *[Row(inside[r], r) for r in inside],
            Table([[t, score[t]] for t in TEAMS], ["Team", "Points"]),
            f"You are on team {team[p]}." if p else None,
            title="Hidden Teams",
        )

    view(board)
    for number in range(1, 5):
        chosen = await sealed(players, Choice("room", ROOMS), default="garden", name=f"Round {number}")
        for r in ROOMS:
            inside[r] = [p for p in players if chosen[p] == r]
        reveal("\n".join([f"{r}: {', '.join(inside[r]) or 'nobody'}" for r in ROOMS]))
        with room("attic", inside["attic"]), room("cellar", inside["cellar"]), room("garden", inside["garden"]):
            await wait(180, name=f"Talk {number}")
        won = dict.fromkeys(TEAMS, 0)
        for r in ROOMS:
            for t in TEAMS:
                if 2 * len([p for p in inside[r] if team[p] == t]) > len(inside[r]):
                    won[t] += 1
                    score[t] += 1
        reveal(f"Rooms won: Sun {won['Sun']}, Moon {won['Moon']}.")
    reveal("\n".join([f"{t}: {', '.join([p for p in players if team[p] == t])}" for t in TEAMS]))
    scores = {p: score[team[p]] for p in players}
    if score["Sun"] == score["Moon"]:
        finish(scores, "The teams are level.")
    else:
        best = max(TEAMS, key=lambda t: score[t])
        finish(
            scores,
            f"Team {best} won more rooms.",
            winners=[p for p in players if team[p] == best],
            losers=[p for p in players if team[p] != best],
        )
