"""Wins by seat, in order of priority, among strong computers at each scripted Main Match, as a Markdown table.

A shared win counts for each winner. The last column is the chance that fair seats would differ as much as these did.
"""

import random
import statistics
import time

import click

from bot.catalogue import installed_panels
from engines.core.players import Computer
from engines.core.running.selfplay import new_record, play_out

GAMES = {id: panel.game for id, panel in sorted(installed_panels().items())}
MAINS = {id: game for id, game in GAMES.items() if game.script and game.info.kind == "main"}
SHUFFLES = 2000


def winners(game, seats, seed):
    record = new_record(game, seed, seats, priority=range(seats))
    return play_out(record, computers=dict.fromkeys(range(seats), Computer())).referee.outcome.winners


def by_seat(matches, seats):
    return [sum(seat in won for won in matches) for seat in range(seats)]


def chance(matches, seats):
    """Deals each match's wins to seats at random, and counts how often they are spread at least as unevenly."""
    dice, spread = random.Random(0), statistics.pvariance(by_seat(matches, seats))
    fair = ([dice.sample(range(seats), len(won)) for won in matches] for _ in range(SHUFFLES))
    return sum(statistics.pvariance(by_seat(dealt, seats)) >= spread for dealt in fair) / SHUFFLES


@click.command(help=__doc__)
@click.option("--matches", default=200, show_default=True)
@click.option("--seconds", type=float, help="Start no more matches at a table after this long.")
@click.option("--seed", default="1", show_default=True)
@click.option("--game", "games", type=click.Choice(list(MAINS)), multiple=True, help="[default: every game]")
def main(matches, seconds, seed, games):
    click.echo("| game | seats | matches | wins by seat | nobody won | p |\n|---|---|---|---|---|---|")
    for game in map(MAINS.get, games or MAINS):
        for seats in (game.info.roles[0].least, game.info.roles[0].most):
            played, began = [], time.monotonic()
            while len(played) < matches and not (seconds and time.monotonic() - began > seconds):
                played.append(winners(game, seats, f"{seed}/{len(played)}"))
            wins = " ".join(map(str, by_seat(played, seats)))
            cells = (game.info.title, seats, len(played), wins, played.count(()), f"{chance(played, seats):.3f}")
            click.echo(f"| {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main()
