"""A review's findings in words and pictures."""

from bot.kit import Post, Table
from cogs.whims_of_a_goddess.reports import hands
from cogs.whims_of_a_goddess.scorecards import kind, spread
from engines.whims_of_a_goddess.boards import Sheet
from engines.whims_of_a_goddess.cards import score
from engines.whims_of_a_goddess.notation import format_split, quoted
from engines.whims_of_a_goddess.review import Hands, Unscored


def explain(finding: Hands | Unscored, table: Table) -> Post:
    if isinstance(finding, Unscored):
        return Post(
            f"**{table.name(finding.winner)}** won when every other player had resigned. "
            "No hands were scored, so there are none to compare."
        )
    sent, best, name = finding.sent, finding.best, table.name(finding.sent.seat)
    played = ["The dice sent:" if finding.by_dice else "Sent:", *_alpha_and_beta(sent)]
    if best == sent:
        heading = f"**{name}** scored **{spread(sent.span)}**, and no other alpha and beta that were tried score more."
        if finding.proved:
            heading = f"**{name}** scored **{spread(sent.span)}**, the most that those cards allow."
        return Post(heading, [hands(sent, "as sent", table)]).with_lines(*played)
    more = best.span[0] - sent.span[0]
    heading = f"**{name}** scored **{spread(sent.span)}** and could have had **{spread(best.span)}**, {more:,} more."
    return Post(heading, [hands(sent, "as sent", table), hands(best, "best", table)]).with_lines(
        *played,
        f"Best, with `{format_split(finding.split)}`:",
        *_alpha_and_beta(best),
        _cost(finding),
        _hindsight(finding.secrets, name),
    )


def _alpha_and_beta(sheet: Sheet) -> list[str]:
    """And what that leaves in the pentagrams, so that the three lines add up to the total."""
    lines, left = [], 0
    for hand in sheet.hands:
        assert hand.cards is not None
        scored = score(hand.cards)
        if isinstance(hand.source, int):
            left += scored.points * hand.weight
        else:
            cards = quoted(*sorted(hand.cards))
            lines.append(f"- {hand.source.title()}: {cards}, {kind(scored)}, {scored.points} × {hand.weight}")
    return [*lines, f"- Left in the five pentagrams: {left:,}"]


def _cost(finding: Hands) -> str:
    if finding.resigned or not finding.sent.span[0] <= finding.to_beat < finding.best.span[0]:
        return ""
    return f"That would have won outright, as the best of the others scored {finding.to_beat:,}."


def _hindsight(secrets: int, name: str) -> str:
    cards = "1 card that was" if secrets == 1 else f"{secrets} cards that were"
    return f"The search knew {cards} secret from {name}." if secrets else ""
