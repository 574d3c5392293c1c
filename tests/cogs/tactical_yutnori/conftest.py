import pytest


@pytest.fixture
def begin(table):
    """Starts a match whose turns go Ann, Dev, Bob, Cho. Cho is Ann's partner, and Dev is Bob's."""

    async def begin(**options):
        await table.lobby("tactical-yutnori", **options)
        await table.host.slash("match options", name="priority", value="Ann")
        assert "✅" in await table.host.press("Host: start")
        return table.seats

    return begin
