import pytest
from simcord.backend import serializers
from simcord.http import router
from simcord.http.routes.application import application_info

from bot.cli import erasure
from bot.cli.doctor import _database
from engines.core import Illegal
from tests.support.table import Member

MINE, SERVERS = "Ask to erase my data", "Ask to erase this server's data"


@pytest.fixture
def application(table, monkeypatch):
    """What to say of the application instead of what SimCord does, whose bot owns itself."""
    fields = {}
    route = (["oauth2", "applications", "@me"], lambda request: application_info(request) | fields)
    monkeypatch.setitem(router._ROUTES, "GET", [route, *router._ROUTES["GET"]])
    return fields


@pytest.fixture
def owner(table, application):
    application["owner"] = serializers.user_payload(table.env.backend.get_user(table.pam.id))
    return table.pam


async def ask(member, button=MINE, where=None):
    page = await member.press(button, on=await member.slash("privacy", where=where))
    return await member.press("Yes, send the request", on=page)


def listed(table):
    return [each.detail for each in _database(table.database, []) if each.subject == "erasure"]


async def test_it_says_what_is_kept_and_for_how_long(table):
    page = await table.ann.slash("privacy", where="dm")
    assert "**30 days** after Dealer is removed" in page and "backups" in page and "7 more days" in page
    assert page.buttons == (await table.ann.slash("privacy")).buttons == [MINE]
    assert (await table.host.slash("privacy")).buttons == [MINE, SERVERS]


async def test_a_request_reaches_the_owner_once_and_is_listed_until_it_is_done(table, owner):
    command = f"dealer erase person {table.ann.id}"
    page = await table.ann.press(MINE, on=await table.ann.slash("privacy", where="dm"))
    assert listed(table) == []
    await table.restart()
    assert "has been sent a DM" in await table.ann.press("Yes, send the request", on=page)
    assert "is still waiting" in await ask(table.ann)
    await table.restart(hours=7)
    assert len(owner.dms.messages) == 1 and command in owner.dms
    assert [command in detail for detail in listed(table)] == [True]
    erasure.erase_person(table.database, table.ann.id)
    assert listed(table) == []
    stored = b"".join(file.read_bytes() for file in table.database.parent.glob("dealer.db*"))
    assert str(table.ann.id).encode() not in stored and table.ann.id.to_bytes(8) not in stored


async def test_a_request_outlasts_the_owners_closed_dms(table, owner):
    owner.close_dms()
    assert "has not arrived yet" in await ask(table.host, SERVERS)
    await table.restart()
    assert len(listed(table)) == 1 and not owner.dms.messages
    table.env.backend.faults.clear()
    await table.wait(hours=13)
    assert len(owner.dms.messages) == 1 and f"dealer erase server {table.server.id}" in owner.dms
    erasure.erase_server(table.database, table.server.id)
    assert listed(table) == []


async def test_a_teams_owner_is_told(table, application):
    application["team"] = {"id": "1", "name": "Team", "icon": None, "owner_user_id": str(table.oda.id), "members": []}
    await ask(table.ann)
    assert "dealer erase person" in table.oda.dms


async def test_one_person_with_many_servers_cannot_flood_the_owner(table, owner):
    answers = []
    for number in range(4):
        server = table.env.create_guild(f"Mine {number}", owner=table.ann.actor.user)
        channel = server.create_text_channel("general")
        await table.env.settle()
        answers.append(await ask(Member(table, server.add_member(table.ann.actor.user)), SERVERS, channel))
    assert ["✅" in answer for answer in answers] == [True, True, False, False]
    assert "✅" in await ask(table.ann)
    assert len(owner.dms.messages) == len(listed(table)) == 3


async def test_a_refused_erasure_leaves_the_request(table, owner):
    await table.start("monorail")
    await ask(table.ann)
    with pytest.raises(Illegal, match="hold a seat"):
        erasure.erase_person(table.database, table.ann.id)
    assert len(listed(table)) == 1
