"""From press to reply, beside a bare discord.py bot that makes one equally durable commit."""

import asyncio
from contextlib import AsyncExitStack
from tempfile import TemporaryDirectory

import click

from tests.bench.presses import AskToPeek, ChooseAStick, interleaved
from tests.standin import BotProcess, StandIn

MOVES = [AskToPeek, ChooseAStick]


async def new_bot(stack, module="bot", **variables):
    """With no limit on requests, and none to speak of on one person's presses."""
    variables = {"DEALER_INPUTS_A_SECOND": "100000"} | variables
    discord = await stack.enter_async_context(StandIn(rate_limits=False))
    return await stack.enter_async_context(
        BotProcess(discord, stack.enter_context(TemporaryDirectory()), module, **variables)
    )


async def measure(samples, beside):
    async with AsyncExitStack() as stack:
        dealer, bare = await new_bot(stack), await new_bot(stack, "tests.bench.bare")
        moves = [await move().set_up(dealer) for move in MOVES]
        other = await new_bot(stack, PYTHONPATH=beside) if beside else None
        for move in MOVES if other else ():
            moves.append(await move().set_up(other))
            moves[-1].name += ", in the other version"
        world = bare.discord.world
        who, channel = world.user("ann"), world.channel(bare.discord.server)
        message = moves[0].message | {"channel_id": str(channel.id)}

        async def press_bare():
            interaction = await bare.discord.press(who, message, moves[0].label)
            await interaction.reply()
            return interaction.first_response - interaction.sent

        (base, base_tail), *figures = await interleaved([press_bare, *(move.press for move in moves)], samples)
    click.echo(f"bare bot: median {base:.2f} ms, p99 {base_tail:.2f} ms")
    for move, (median, tail) in zip(moves, figures, strict=True):
        click.echo(f"{move.name}: median {median:.2f} ms, p99 {tail:.2f} ms, {median / base:.2f}× the bare bot")


@click.command(help=__doc__)
@click.option("--samples", default=1000, show_default=True)
@click.option("--beside", type=click.Path(True, resolve_path=True), help="A checkout of another version, to run too.")
def main(samples, beside):
    asyncio.run(measure(samples, beside))


if __name__ == "__main__":
    main()
