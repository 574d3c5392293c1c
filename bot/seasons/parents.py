"""How a season, and each of its matches, differs from a match on its own."""

from collections.abc import Collection, Iterator

from bot.kit import Button, Post, escape, listing
from bot.matches import exporting
from bot.matches.match import Match
from bot.matches.missing import is_missing
from bot.matches.parent import Edit, Parent
from bot.seasons import coordination, results
from engines.core import Illegal, Role
from engines.core.running.export import Export
from engines.core.running.log import Amend, Line

SEASON = "season"
ALTERNATE = Button.command("Join as an alternate", "season-alternate")


def parent_of(match: Match) -> Parent:
    return (WholeSeason if match.row.game == SEASON else SeasonsMatch if match.row.parent else Parent)(match)


class InSeason(Parent):
    shares_purse = True

    @property
    def season(self) -> int:
        return self.match.row.parent or self.match.id

    @property
    def purse(self) -> str:
        return f"season:{self.season}"

    def seats_elsewhere(self, user: int) -> bool:
        """A season's secrets run through all its matches."""
        rows = self.match.store.matches.of_user(user)
        return any(self.season in (row.id, row.parent) for row in rows if row.id != self.match.id)


class WholeSeason(InSeason):
    name, commands = "the season", SEASON
    lobby_hint = "`/season schedule` chooses the games, and `/room setup` makes the channels."
    offers_resignation = False
    host_buttons = (coordination.CONSOLE,)

    @property
    def heading(self) -> str:
        name = None if is_missing(self.match) else coordination.options_of(self.match).name
        return escape(name or "The season")

    def amendment_text(self, amendment: Amend) -> str:
        options, name = self.match.options, amendment.option
        if options.hides(name):
            return "changed the secret schedule."
        if isinstance(getattr(options, name), dict):
            episode, option, value = [*amendment.value.split(maxsplit=2), "", ""][:3]
            if episode.isdecimal() and option in type(options).model_fields:
                return f"set `{option}` to {escape(value)} for episode {episode}."
            return f"set for episode {escape(amendment.value)}."
        return f"set `{name}` to {escape(options.shown(name))}."

    def lobby_card(self, card: Post) -> Post:
        names = listing(escape(person.name, mentions=False) for person in self.match.setup.alternates)
        return card.with_lines(names and f"Alternates: {names}.").with_buttons(ALTERNATE, coordination.CONSOLE)

    def require_reopenable(self) -> None:
        if (other := self.match.store.matches.latest(self.match.row.server, SEASON)) and other.open:
            raise Illegal(f"This server has a new season, in <#{other.channel}>, so this one cannot be reopened.")

    def undo_notes(self, step: Line) -> Iterator[str]:
        if taken := results.taken_by(self.match, step):
            prizes = "" if taken.entered else " Its prizes are taken back, as far as they have not been spent."
            yield f"- The result of match {taken.row.id} leaves the chart and `/stats`.{prizes}"
        for row in self.match.store.matches.children(self.season, open=True):
            yield f"- Match {row.id} is cancelled, if the season no longer asks for it."

    def complete(self, export: Export) -> Export:
        store, id = self.match.store, self.match.id
        played = {
            row.id: exporting.of_row(store, row) for row in store.matches.children(id, open=False) if row.position
        }
        ledger = (line.but(match=0) if line.match == id else line for line in store.ledger.lines(self.purse))
        return export.but(matches=played, ledger=tuple(ledger))

    def before_change(self) -> None:
        coordination.bring_up_to_date(self.match)

    def after_change(self, edit: Edit, *, reshaped: bool) -> None:
        if self.match.applied or reshaped:
            with edit(self.season) as season:
                coordination.lead(season, [line.input for line in self.match.applied], edit)
                results.follow(season, [*self.match.applied, *season.applied], edit)


class SeasonsMatch(InSeason):
    @property
    def holders(self) -> tuple[int | None, ...]:
        return self.match.setup.holders

    @property
    def fixed_roles(self) -> Collection[Role]:
        fixture, roles = self.match.setup.fixture, self.match.game.info.roles
        filled = [role for role in roles if not (role.of or role.invited)]
        return filled if fixture and fixture.kind == "main" else roles[:1]

    def lobby_card(self, card: Post) -> Post:
        return card.with_buttons(coordination.CONSOLE.but(label="Host: season console").bound(self.season, 0))

    def require_open_role(self, role: Role) -> None:
        if role in self.fixed_roles:
            raise Illegal(
                "The season chooses this match's players. "
                "`/season quit` leaves the season, and a host can bring in a substitute with `/host replace`."
            )

    def require_reopenable(self) -> None:
        if (season := self.match.store.matches.get(self.season)) and season.setup.fixture != self.match.setup.fixture:
            raise Illegal("The season has taken this match's outcome. `/season undo` can give it back.")

    def complete(self, export: Export) -> Export:
        match, season = self.match, self.match.store.matches.get(self.season)
        referee = match.caller and match.rights.is_host and not match.rights.has_stake(match.caller.user)
        if season and season.open and match.game.info.uses_garnets and not referee:
            raise Illegal(
                "This export holds everyone's garnets, so until the season ends only a host who is not playing gets "
                "it. `/match replay` works now."
            )
        return export

    def after_change(self, edit: Edit, *, reshaped: bool) -> None:
        if reshaped:
            with edit(self.season) as season:
                coordination.report(self.match, season)
                coordination.lead(season, (), edit)
                results.follow(season, season.applied, edit)
