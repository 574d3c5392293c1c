"""What a host is told about an uploaded script. It is made in a worker process."""

from collections import Counter
from statistics import median_low

from bot.kit import Post, Table, escape, listing, ordinal, plural
from bot.kit.table import Sitter
from bot.kit.transcripts import all_posts, plain_text
from cogs.scripted.panel import panel_for
from engines.core.running import log
from engines.scripted.checking import check

MATCHES = 4
NAMES = [f"Player {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]


def trial(source: str) -> tuple[bool, Post]:
    """Whether the script passed, and its problems or a sample of its play."""
    findings = check(source, MATCHES)
    if findings.problems:
        lines = (f"- {escape(str(problem))}" for problem in findings.problems[:10])
        return False, Post("❌ **The script was not saved.**").with_lines(*lines)
    played, panel = findings.played, panel_for(source)
    table = Table([Sitter(0, name, name) for name in NAMES[: len(played[0].referee.position.state.seats)]])
    posts = list(all_posts(panel, played[0], table))
    transcripts = (
        "\n".join(
            [
                f"======== {name} ========",
                *(plain_text(post) for to, post in posts if to == "everyone" or (isinstance(to, tuple) and seat in to)),
            ]
        )
        for seat, name in enumerate(NAMES[: len(table.sitters)])
    )
    pictures = [picture for _, post in posts for picture in post.pictures]
    moves = [sum(isinstance(line.input, log.Play) for line in record.lines) for record in played]
    phases = [record.referee.clocks.issued for record in played]
    wins = Counter(
        record.referee.position.state.seats.index(seat) + 1
        for record in played
        for seat in (record.referee.outcome.winners if record.referee.outcome else ())
    )
    winners = listing(f"{won} for the {ordinal(place)}" for place, won in sorted(wins.items()))
    post = Post(
        f"In {len(played)} matches of random moves it found no fault and no leak.",
        pictures[len(pictures) // 2 :][:1],
        file=("transcripts.txt", "\n\n".join(transcripts).encode()),
    )
    return True, post.with_lines(
        f"- A match took {min(moves)} to {max(moves)} moves, and about {plural(median_low(phases), 'phase')}.",
        f"- Wins by place in the order of play: {winners or 'none'}.",
        "- Read the transcripts: Dealer cannot judge what you put into a `reveal` or a `tell`.",
    )
