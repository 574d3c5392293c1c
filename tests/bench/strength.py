"""One strong player against random ones at each game's usual table, seats rotated, as a Markdown table."""

import click

from bot.catalogue import installed_panels
from bot.cli.simulation import Simulation
from engines.core.running.questions import strong_player

PANELS = {id: panel for id, panel in sorted(installed_panels().items()) if strong_player(panel.game)}


@click.command(help=__doc__)
@click.option("--matches", default=200, show_default=True)
@click.option("--seed", default="1", show_default=True)
@click.option("--game", "games", type=click.Choice(list(PANELS)), multiple=True, help="[default: every game]")
def main(matches, seed, games):
    click.echo("| game | seats | finished | strong won | 95% interval | × fair share |\n|---|---|---|---|---|---|")
    for panel in map(PANELS.get, games or PANELS):
        role = panel.game.info.roles[0]
        seats = role.usual
        simulation = Simulation.read(
            panel.game.info.id, seed, ",".join(["strong", *["random"] * (seats - 1)]), (), None
        )
        tally = simulation.run(matches, None, lambda: None)
        rate, (low, high) = tally.wins[0] / matches, tally.intervals[0]
        cells = (panel.game.info.title, seats, tally.finished, f"{rate:.1%}", f"{low:.1%} to {high:.1%}")
        click.echo(f"| {' | '.join(map(str, cells))} | {rate * seats:.1f} |")


if __name__ == "__main__":
    main()
