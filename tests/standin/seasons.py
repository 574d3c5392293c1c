"""A season on the stand-in, whose host starts each match as its lobby opens."""

from tests.standin.playing import Seating

PLAYERS = 5


class Season(Seating):
    def __init__(self, bot):
        super().__init__(bot, "season", PLAYERS, bot.discord.world.channel(bot.discord.world.server()))

    async def start(self, **options):
        await self.discord.announce(self.channel.server)
        return await super().start(starting_garnets=10, **options)

    async def start_next(self, options_for):
        """The match that was waiting, if one was. Computers are its guests, partners and goddess."""
        lobbies = self.look(
            lambda season: [row for row in season.store.matches.children(self.id, open=True) if row.status == "lobby"]
        )
        if not lobbies:
            return None
        seating = Seating(self.bot, lobbies[0].game, channel=self.channel)
        seating.id, seating.host = lobbies[0].id, self.host
        await seating.set_options(**options_for(seating.game))
        await seating.hosts("match fill", level="random")
        await seating.hosts("match start")
        users = seating.look(lambda match: match.started and [sitter.user for sitter in match.table.sitters])
        seating.people = [self.discord.world.users.get(str(user)) for user in users]
        return seating
