"""Which passwords are still possible. Only what the whole table has heard goes into it."""

from engines.truth_detector.grammar import parse_question
from engines.truth_detector.judge import passwords_where
from engines.truth_detector.model import Entry, Miss
from engines.truth_detector.notation import parse_reply
from engines.truth_detector.questions import Term


def narrowed(possible: int, entry: Entry) -> int:
    """Dealer cannot work out a free question, so only its penalty counts."""
    if isinstance(entry, Miss):
        return possible & ~(1 << int(entry.guess))
    if entry.question.form != "free" and entry.verdict in ("lie", "truth"):
        answer = parse_reply(entry.answer or "")
        assert isinstance(answer, int)
        said = passwords_where(parse_question(entry.question.text), answer)
        possible &= said if entry.verdict == "truth" else ~said
    if entry.penalty is not None:
        possible &= passwords_where(Term(f"{entry.penalty}s"), 0)
    return possible
