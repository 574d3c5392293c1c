"""Which passwords are still possible. Only what the whole table has heard goes into it."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, reduce

from engines.truth_detector.grammar import printed_question
from engines.truth_detector.judge import EVERY_PASSWORD, passwords_where, truths
from engines.truth_detector.model import Entry, Miss
from engines.truth_detector.questions import Term
from engines.truth_detector.replies import parse_reply


def narrowed(possible: int, entry: Entry) -> int:
    """Dealer cannot work out a free question, so only its penalty counts."""
    if isinstance(entry, Miss):
        return possible & ~(1 << int(entry.guess))
    if entry.question.form != "free" and entry.verdict in ("lie", "truth"):
        question = printed_question(entry.question.text)
        answer = parse_reply(entry.answer or "", question)
        assert isinstance(answer, int)
        said = passwords_where(question, answer)
        possible &= said if entry.verdict == "truth" else ~said
    if entry.penalty is not None:
        possible &= passwords_where(Term(f"{entry.penalty}s"), 0)
    return possible


@lru_cache(maxsize=256)
def _allowed_by(entry: Entry) -> int:
    return narrowed(EVERY_PASSWORD, entry)


def still_open(log: Iterable[Entry], asker: int) -> int:
    """What this seat's questions and guesses leave of its opponent's passwords."""
    return reduce(int.__and__, (_allowed_by(entry) for entry in log if entry.asker == asker), EVERY_PASSWORD)


def listed(possible: int) -> list[int]:
    return [password for password, bit in enumerate(reversed(f"{possible:b}")) if bit == "1"]


def safest_lies(question: Term, password: str, possible: int) -> tuple[list[int], int]:
    """The lies that rule out the fewest of the possible passwords, and how many they leave."""
    answers = truths(question)
    ruled_out = Counter(map(answers.__getitem__, listed(possible)))
    lies = sorted(set(answers) - {answers[int(password)]})
    fewest = min(ruled_out[lie] for lie in lies)
    return [lie for lie in lies if ruled_out[lie] == fewest], possible.bit_count() - fewest
