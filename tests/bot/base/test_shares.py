import asyncio

from bot.base.shares import SHARE, FairQueue, Share


async def served(queue, jobs):
    """Queues them all in this order, and returns their names as they are let in, with the most that were in at once."""
    order, inside, most = [], set(), 0

    async def work(name, share):
        nonlocal most
        SHARE.set(share)
        async with queue.turn():
            order.append(name)
            inside.add(asyncio.current_task())
            most = max(most, len(inside))
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            inside.remove(asyncio.current_task())

    await asyncio.gather(*(work(*job) for job in jobs))
    return " ".join(order), most


async def test_servers_take_turns_then_their_people_and_spare_work_goes_last():
    ann, bob, cho = ("ann", Share(1, 1)), ("bob", Share(1, 2)), ("cho", Share(2, 3))
    jobs = [ann, ("practice", Share(3, 4, spare=True)), ann, ann, bob, cho, cho]
    assert await served(FairQueue(), jobs) == ("ann cho bob cho ann ann practice", 1)


async def test_a_turn_can_be_a_streak_of_jobs():
    ann, bob, cho = ("ann", Share(1, 1)), ("bob", Share(1, 2)), ("cho", Share(2, 3))
    jobs = [bob, *[ann] * 5, *[cho] * 4, bob]
    assert await served(FairQueue(streak=3), jobs) == ("bob cho cho cho ann ann ann cho bob ann ann", 1)


async def test_nobody_takes_two_places():
    ann, bob = ("ann", Share(1, 1)), ("bob", Share(1, 2))
    assert await served(FairQueue(3), [ann, ann, ann, bob]) == ("ann bob ann ann", 2)


async def test_a_job_that_is_cancelled_gives_up_its_place():
    queue = FairQueue()

    async def stay():
        async with queue.turn():
            await asyncio.Event().wait()

    inside, called, waiting = (asyncio.create_task(stay()) for _ in range(3))
    await asyncio.sleep(0)
    waiting.cancel(), inside.cancel()
    await asyncio.sleep(0)
    called.cancel()
    assert await served(queue, [("ann", Share(1, 1))]) == ("ann", 1) and not queue.waiting and not queue.jobs
