"""The long form of `tests/mixed`. With --relapse, it must find that fault by itself."""

from contextlib import nullcontext

import click
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.mixed.machine import TOTALS, Mixed
from tests.mixed.relapses import RELAPSES

BATCH = settings(
    max_examples=15,
    stateful_step_count=100,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


@click.command(help=__doc__)
@click.option("--steps", default=20_000, show_default=True)
@click.option("--seed", "number", default=1, show_default=True, help="The first batch's.")
@click.option("--relapse", type=click.Choice(list(RELAPSES)))
def main(steps, number, relapse):
    with RELAPSES[relapse][0] if relapse else nullcontext():
        while TOTALS.total() < steps:
            try:
                run_state_machine_as_test(seed(number)(lambda: Mixed()), settings=BATCH)
            except AssertionError as error:
                if not relapse or RELAPSES[relapse][1] not in str(error):
                    raise
                click.echo(f"found within {TOTALS.total():,} steps: {str(error).splitlines()[0]}")
                return
            click.echo(f"seed {number}: {TOTALS.total():,} steps so far, in {TOTALS['begin']} set-ups")
            number += 1
    click.echo(", ".join(f"{name} {count:,}" for name, count in TOTALS.most_common()))
    if relapse:
        raise click.ClickException("The fault was not found.")


if __name__ == "__main__":
    main()
