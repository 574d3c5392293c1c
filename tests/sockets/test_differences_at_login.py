"""A login that fails says why."""

import asyncio
import shutil
import ssl
import subprocess

import aiohttp
import pytest

from bot.cli.connecting import explained
from engines.core import Refusal
from tests.standin import BotProcess


async def test_a_refused_command_sync_gives_discords_reason(discord, tmp_path):
    refusal = 400, {"code": 30032, "message": "Maximum number of application commands reached"}, {}
    discord.before = lambda call: refusal if call.method == "PUT" else None
    code, output = await BotProcess(discord, tmp_path).command("run")
    assert code == 1 and "refused Dealer's slash commands" in output and "Maximum number" in output
    assert "Check the network" not in output and "Traceback" not in output


@pytest.mark.skipif(not shutil.which("openssl"), reason="it makes the certificate")
async def test_a_python_without_root_certificates_is_told_the_cure(tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem"
    await asyncio.to_thread(subprocess.run, make.split(), cwd=tmp_path, check=True, capture_output=True)
    secure = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    secure.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    server = await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0, ssl=secure)
    async with server, aiohttp.ClientSession() as session:
        with pytest.raises(Refusal, match=r"Install Certificates\.command"), explained():
            await session.get(f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}")
