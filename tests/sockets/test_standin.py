"""The stand-in must be as strict as Discord, or the runs on it prove nothing."""

import json
from io import BytesIO

import aiohttp
import pytest

from tests.standin.server import TOKEN
from tests.standin.world import THREAD


@pytest.fixture
async def call(discord):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:

        async def call(method, path, body=None, **how):
            async with session.request(method, f"{discord.url}/api/v10{path}", json=body, **how) as response:
                return response.status, await response.json(), response.headers

        call.session = session
        yield call


@pytest.fixture
def route(discord):
    return f"/channels/{discord.world.channel(discord.server).id}/messages"


async def test_a_sixth_message_in_5_seconds_is_refused_with_the_headers(call, route):
    answers = [await call("POST", route, {"content": "x"}) for _ in range(6)]
    assert [(status, headers["X-RateLimit-Remaining"]) for status, _, headers in answers] == [
        *((200, left) for left in "43210"),
        (429, "0"),
    ]
    assert 0 < answers[-1][1]["retry_after"] <= 5.01 and answers[-1][2]["Via"]


@pytest.mark.parametrize(("seconds", "messages"), [(120, 1), (0, 2)])
async def test_a_nonce_is_kept_for_a_while_and_is_not_in_the_history(discord, call, route, seconds, messages):
    discord.rest.nonce_seconds = seconds
    for _ in range(2):
        await call("POST", route, {"content": "x", "nonce": "n", "enforce_nonce": True})
    _, history, _ = await call("GET", route)
    assert len(history) == messages and "nonce" not in history[0]


async def test_size_caps(call, route):
    button = {"type": 2, "custom_id": "x" * 101, "label": "x"}
    for body in (
        {"content": "x" * 2001},
        {"content": "x", "nonce": "n" * 26},
        {"components": [{"components": [button]}]},
    ):
        assert (await call("POST", route, body))[1]["code"] == 50035
    form = aiohttp.FormData({"payload_json": json.dumps({"content": "x"})})
    form.add_field("files[0]", BytesIO(bytes(10 * 1024 * 1024 + 1)), filename="big.png")
    assert (await call("POST", route, data=form))[0] == 413


async def test_an_interaction_is_answered_once_and_within_3_seconds(discord, call):
    world = discord.world
    message = world.message(
        world.channel(discord.server), world.bot, components=[{"components": [{"label": "Go", "custom_id": "go"}]}]
    )
    codes = []
    for age, tries in ((0, 2), (3001, 1)):
        id = (await discord.press(world.user("ann"), message, "Go", stamp=world.now() - age)).id
        for _ in range(tries):
            _, body, _ = await call("POST", f"/interactions/{id}/interaction-token-{id}/callback", {"type": 5})
            codes.append(body.get("code"))
    assert codes == [None, 40060, 10062]


async def test_an_archived_thread_refuses_edits_until_a_post_wakes_it(discord, call):
    thread = discord.world.channel(discord.server, THREAD)
    route = f"/channels/{thread.id}/messages"
    _, message, _ = await call("POST", route, {"content": "x"})
    thread.archived = True
    assert (await call("PATCH", f"{route}/{message['id']}", {"content": "y"}))[1]["code"] == 50083
    await call("POST", route, {"content": "x"})
    assert (await call("PATCH", f"{route}/{message['id']}", {"content": "y"}))[0] == 200


async def test_a_resumed_session_is_sent_what_it_missed(discord, call):
    async with call.session.ws_connect(discord.gateway.url) as socket:
        await socket.send_json({"op": 2, "d": {"token": TOKEN, "intents": 1}})
        _, ready, last = [await socket.receive_json() for _ in range(3)]
    await discord.dm(discord.world.user("ann"), "missed")
    async with call.session.ws_connect(ready["d"]["resume_gateway_url"]) as socket:
        await socket.send_json(
            {"op": 6, "d": {"token": TOKEN, "session_id": ready["d"]["session_id"], "seq": last["s"]}}
        )
        assert [(await socket.receive_json()).get("t") for _ in range(3)] == [None, "MESSAGE_CREATE", "RESUMED"]


@pytest.mark.parametrize(
    ("fields", "status"),
    [({"min_values": 0}, 400), ({"max_values": 2}, 400), ({"min_values": 0, "required": False}, 200)],
)
async def test_a_menu_is_checked(call, route, fields, status):
    menu = {"type": 3, "custom_id": "x", "options": [{"label": "A", "value": "a"}], **fields}
    assert (await call("POST", route, {"components": [{"components": [menu]}]}))[0] == status


@pytest.mark.parametrize(("label", "status"), [("x" * 45, 200), ("x" * 46, 400)])
async def test_a_form_is_checked(discord, call, label, status):
    id = (await discord.fill(discord.world.user("ann"), discord.world.channel(discord.server), "x", "")).id
    form = {"custom_id": "x", "title": "T", "components": [{"label": label, "component": {"custom_id": "blank"}}]}
    answer = await call("POST", f"/interactions/{id}/interaction-token-{id}/callback", {"type": 9, "data": form})
    assert answer[0] == status


async def test_a_hidden_channel_is_not_listed_and_not_gone(discord, call):
    hidden = discord.world.channel(discord.server, denied={"view_channel"})
    assert (await call("GET", f"/guilds/{discord.server}/channels"))[1] == []
    assert (await call("GET", f"/channels/{hidden.id}"))[0] == 403
