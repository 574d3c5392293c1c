import asyncio
import time


async def until(holds, what="the bot", patience=90, pause=0.05):
    """The first true value of `holds()`. The patience only ends a hang: nothing is measured by it."""
    end = time.monotonic() + patience
    while not (value := holds()):
        if time.monotonic() > end:
            raise TimeoutError(f"gave up waiting for {what}")
        await asyncio.sleep(pause)
    return value
