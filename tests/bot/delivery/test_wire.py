import gc
import weakref

from bot.delivery import wire
from bot.kit.post import Button, Post


async def test_what_has_been_sent_is_freed_without_the_collector():
    post = Post("A board", rows=[[Button(label="Go")]], file=("board.png", b"pixels"))
    gc.disable()
    try:
        view, (file,) = wire.view(post), await wire.attachments(post)
        file.close()
        watched = [weakref.ref(view), weakref.ref(file.fp)]
        del view, file
        assert [ref() for ref in watched] == [None, None]
    finally:
        gc.enable()
