"""A finished match as pages, with everything revealed. These run in a worker process."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bot.kit import Button, Choice, Menu, Post, Scene, Table
from bot.kit.panel import AnyPanel
from bot.kit.post import joined
from engines.core import Watcher
from engines.core.nouns import Told
from engines.core.registry import module_beside
from engines.core.running.log import Line
from engines.core.running.reviews import moments, review

CERTAINTY = {True: " · proved", False: " · the best found, not proved", None: ""}


@dataclass(frozen=True)
class StoredLines:
    """A log as it is stored, so that it is the worker that parses it."""

    texts: Sequence[str]

    def __iter__(self) -> Iterator[Line]:
        return map(Line.model_validate_json, self.texts)


@dataclass(frozen=True)
class Finished:
    panel: AnyPanel
    seed: str
    lines: Iterable[Line]
    table: Table

    def _told(self, told: Told) -> Sequence[Post]:
        animator = module_beside(self.panel, "replay")
        posts = (animator.animate(told.event, self.table) if animator else None) or [
            self.panel.announce(told.event, self.table)
        ]
        reader = self.table.names(told.to) if isinstance(told.to, tuple) else "the hosts" * (told.to == "hosts")
        return [
            replace(post, text=f"-# Told to {reader}\n{post.text}" if reader else post.text, rows=(), tag=None)
            for post in posts
            if post
        ]

    def _pages(self) -> Iterator[tuple[str, Post]]:
        """Each with its phase's name. A step that drew nothing is followed by the host's view after it."""
        game, phase = self.panel.game, "The start"
        for moment in moments(game, self.seed, list(self.lines)):
            posts = [post for told in moment.events for post in self._told(told)]
            following = next(
                (deadline.phase for deadline in game.deadlines(moment.after) if not deadline.private), phase
            )
            if following != phase and not any(post.pictures for post in posts):
                shown = self.panel.status(Scene(game.view(moment.after, Watcher.HOST), self.table, Watcher.HOST))
                posts.append(replace(shown, rows=()))
            yield from ((phase, post) for post in joined(posts))
            phase = following

    def replay_pages(self) -> list[Post]:
        pages = list(self._pages())
        firsts = [next(numbers) for _, numbers in groupby(range(len(pages)), key=lambda at: pages[at][0])]
        every = -(-len(firsts) // Menu.LONGEST)
        jumps = tuple(Choice(label=pages[at][0], value=str(at)) for at in firsts[::every])
        menu = Menu(placeholder="Jump to…", verb="replay", choices=jumps, timeless=True)
        return [
            replace(
                post,
                text=f"-# Replay · {phase} · {number + 1} of {len(pages)}\n{post.text}",
                rows=[_turning("replay", number, len(pages)), menu],
            )
            for number, (phase, post) in enumerate(pages)
        ]

    def review_pages(self) -> list[Post]:
        explainer, findings = module_beside(self.panel, "review"), review(self.panel.game, self.seed, list(self.lines))
        if explainer is None:
            return []
        pages = []
        for number, finding in enumerate(findings):
            post: Post = explainer.explain(finding, self.table)
            text = f"-# Review · {number + 1} of {len(findings)}{CERTAINTY[finding.proved]}\n{post.text}"
            pages.append(replace(post, text=text, rows=[_turning("review", number, len(findings))]))
        return pages


def _turning(verb: str, number: int, pages: int) -> list[Button]:
    turns = {"First": 0, "Back": max(0, number - 1), "Next": min(pages - 1, number + 1), "Last": pages - 1}
    return [
        Button.command(label, verb, str(page), "primary" if label == "Next" else "secondary").but(
            disabled=page == number
        )
        for label, page in turns.items()
    ]
