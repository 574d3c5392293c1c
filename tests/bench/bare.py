"""The baseline: a discord.py bot that answers each press after one commit, as durable as Dealer's."""

import asyncio
import os
import time

import aiosqlite
import discord

from bot.cli.connecting import aim
from bot.cli.settings import Settings


async def main():
    aim(Settings.read())
    client = discord.Client(intents=discord.Intents(guilds=True))
    async with aiosqlite.connect(os.environ["DEALER_DB"]) as database, client:
        await database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "CREATE TABLE presses (id, button)"
        )

        if delay := int(os.environ.get("COMMIT_MS", 0)):
            await database.set_trace_callback(lambda sql: sql == "COMMIT" and time.sleep(delay / 1000))

        @client.event
        async def on_interaction(interaction):
            await database.execute("INSERT INTO presses VALUES (?, ?)", (interaction.id, interaction.data["custom_id"]))
            await database.commit()
            await interaction.response.send_message("Accepted.", ephemeral=True)

        await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())
