"""The parsers that belong to no one game, or that a match reaches too seldom."""

from functools import partial

from bot.matches.times import find_timezone, parse_moment
from cogs.custom.hosting import roster
from engines.core import Dice
from engines.core.options import parse_duration
from engines.core.parts.clues import KINDS, Lineup, parse_clue
from engines.core.running.export import read_export
from engines.core.text.sheets import cells, decode, lines
from engines.custom.notation import read_ruling, split_ruling
from engines.truth_detector.grammar import parse_question
from engines.truth_detector.judge import check_worth_asking
from engines.truth_detector.notation import parse_reply
from engines.truth_detector.questions import format_question
from tests.fuzz.harness import Target
from tests.support.panels import awkward_table
from tests.support.uploads import sample_of

NOW = 1_800_000_000_000
TABLE = awkward_table(7)
LINEUP = Lineup.draw(14, Dice("fuzz"))
DURATIONS = ("90s", "5 min", "1h 30m", "1.5 hours", "2 days and 3 hours", "1w", "1:30 min")
MOMENTS = ("in 2h", "+30m", "20:00", "tomorrow 8pm", "2027-01-25 20:00 +0900", "5 Feb 8pm EST", "<t:1800003600:R>")
QUESTIONS = (
    "how many 7s are there?",
    "is the 1st digit odd or the sum between 3 and 20?",
    "is (d1 + d2) * 3 ^ 2 mod 7 one of 1, 2, 3",
    "what is the password divided by (the largest digit + 1) rounded down",
    "not (the product is prime and it contains 5)",
    "is the sum of d1 and d4 at least 1,000",
)
RULINGS = {
    "round": "10 min\nuser0, 민수 and user2\nall\nChoose.",
    "tell": "everyone\nHello",
    "roll": "pick 2 of red, green, blue\n<@101>",
    "score": "user0 +3, 민수: -1; user2 = 1,000",
    "finish": "user0\n민수\nnobody\nwhy\n1. user0 > user2 = user3\n2nd: rest",
}


def _clue(text):
    clue = parse_clue(text, LINEUP)
    assert parse_clue(str(clue), LINEUP) == clue, "a clue does not read back"
    clue.holds(LINEUP.horses)


def _question(text):
    question = parse_question(text)
    assert parse_question(format_question(question)) == question, "a question does not read back"
    check_worth_asking(question)


def _ruling(verb, text):
    read_ruling(*split_ruling(f"{verb} {text}"), roster(TABLE))


def _table(encoding, text):
    cells(lines(decode(text.encode(encoding, "replace"))[0]))


def targets():
    def target(name, texts, read, share=1):
        return Target(name, [(text, read) for text in texts], share)

    by_name = [f"{LINEUP.names[0]} beats {LINEUP.names[1][:4]}", f"order {', '.join(LINEUP.names[:5])}"]
    yield target("duration", DURATIONS, parse_duration)
    yield target("time", MOMENTS, partial(parse_moment, now=NOW, zone="America/New_York"), 0.3)
    yield target("time zone", ["Asia/Seoul", "new york"], find_timezone, 0.2)
    yield target("name", [TABLE.plain(seat) for seat in range(7)] + ["<@101>"], TABLE.find)
    yield target("clue", [kind.example for kind in KINDS] + by_name, _clue, 2)
    yield target("question", QUESTIONS, _question, 2)
    yield target("answer to a question", ["there are 3", "no it isn't", "1,234.5", "two 7s"], parse_reply)
    yield Target("custom host's form", [(text, partial(_ruling, verb)) for verb, text in RULINGS.items()], 2)
    sheets = [
        (f"Café 말\n{sample_of('open-pass').text}", partial(_table, code)) for code in ("cp949", "cp1252", "utf-16")
    ]
    yield Target("table", sheets, 0.5)
    yield target("export's text", ['{"format": 1, "seed": "a", "log": [{"number": 0}]}'], read_export)
