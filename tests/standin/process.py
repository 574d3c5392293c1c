"""`dealer` as a process of its own, aimed at a stand-in."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.standin.server import TOKEN
from tests.standin.waiting import until

ROOT = Path(__file__).parents[2]
PIPES = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
KILL = signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL
"""Ends a process at once. On Windows that is what SIGTERM does."""


def _type(process, text):
    process.stdin.write(text.encode())
    process.stdin.close()


class BotProcess:
    def __init__(self, discord, folder, module="bot", **variables):
        self.discord, self.folder, self.module = discord, Path(folder), module
        self.database = self.folder / "dealer.db"
        files = {"DEALER_DB": str(self.database), "DEALER_TOKEN_FILE": str(self.folder / "config" / "token")}
        self.variables = {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(ROOT)} | files | variables
        self.log = ""
        self.process = None

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()

    def environment(self, variables):
        return self.variables | variables | {"DEALER_DISCORD_URL": self.discord.url}

    def spawn(self, *arguments, variables=None, **how):
        environment = os.environ | self.environment(variables or {})
        # As when installed, it starts from compiled files.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        return asyncio.create_subprocess_exec(
            sys.executable, "-m", self.module, *arguments, cwd=self.folder, env=environment, **PIPES | how
        )

    async def command(self, *arguments, typed="", **variables):
        """Runs another `dealer` command to its end, and returns its exit code and all that it printed."""
        process = await self.spawn(*arguments, variables=variables)
        _type(process, typed)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), 90)
        except TimeoutError:
            process.kill()
            raise
        return process.returncode, output.decode().replace("\r\n", "\n")

    async def start(self, *, wait=True, command="run", typed=""):
        self.discord.gateway.drop(resumable=False)
        process = self.process = await self.spawn(command)
        _type(process, typed)
        self._reading = asyncio.create_task(self._read(process))
        if wait:
            await until(lambda: self.discord.gateway.connected or process.returncode is not None, "the bot to log in")
            assert process.returncode is None, self.log

    async def _read(self, process):
        while chunk := await process.stdout.read(65536):
            self.log += chunk.decode(errors="replace")

    def send(self, number=KILL):
        if self.process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.kill(self.process.pid, number)

    async def kill(self, number=KILL):
        """Returns once its workers have gone too, since they share its output."""
        self.send(number)
        await asyncio.wait_for(self._reading, 60)
        return await self.process.wait()
