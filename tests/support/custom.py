"""A host who prepares a custom game by its menus and forms, and works out results in a spreadsheet."""

import csv
import io

from tests.support.table import NAMES

PICTURE = ("board.png", b"\x89PNG a board")


def ok(answer):
    assert "❌" not in answer, answer.text
    return answer


class Editor:
    """Follows the editor's latest page."""

    def __init__(self, host, page):
        self.host, self.page = host, ok(page)

    @classmethod
    async def of(cls, host, name):
        return cls(host, await host.slash("custom design", name=name))

    async def _go(self, opened, texts):
        if opened.result.modal:
            rest = [[] if "style" not in blank else "" for blank in opened.blanks[len(texts) :]]
            opened = await self.host.fill(opened, *texts, *rest)
        if "❌" not in opened:
            self.page = opened
        return opened

    async def press(self, label, *texts):
        """Presses a button, and fills in the first blanks of any form that it opens."""
        return await self._go(await self.host.press(label, on=self.page), texts)

    async def choose(self, label, *texts):
        return await self._go(await self.host.choose(label, on=self.page), texts)

    async def add(self, button, texts, *choices):
        """Adds a round or a side action, with a field for each tuple and a setting for each string."""
        ok(await self.press(button, *texts))
        for choice in choices:
            ok(await self.choose(*([choice] if isinstance(choice, str) else choice)))
        ok(await self.press("Back"))


async def begin(table, game, players, *, host=None, **options):
    """Starts a match of a saved game. `players` is a number, or the members."""
    host = host or table.host
    table.seats = [getattr(table, name) for name in NAMES[:players]] if isinstance(players, int) else players
    ok(await host.slash("match create", game=game))
    for member in table.seats:
        ok(await member.slash("match join"))
    for name, value in options.items():
        ok(await host.slash("match options", name=name, value=str(value)))
    ok(await host.slash("match start"))


def rows_of(download):
    return list(csv.DictReader(io.StringIO(download.files[0].decode("utf-8-sig"))))


def saved(rows):
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return "results.csv", text.getvalue().encode()


async def deliver(host, text, button="Deliver"):
    preview = ok(await host.slash("custom results", table=("results.csv", text.encode())))
    return ok(await host.press(button, on=preview))
