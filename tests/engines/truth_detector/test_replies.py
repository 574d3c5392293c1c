import pytest

from engines.core import Unreadable
from engines.truth_detector.grammar import parse_question
from engines.truth_detector.replies import parse_reply

ANSWERS = {
    ("has 7", True): ["Yes I do", "yes, I have one", "I do", "It is.", "of course", "yesss", "Yeah, there's a 7", "👍"],
    ("has 7", False): ["No I don't", "I don’t", "it isn't", "of course not", "no way", "No, it's odd", "um, no sorry"],
    ("how many 7s", 0): ["no 7s", "there are no sevens", "I don't have any", "never", "zero times"],
    ("how many 7s", 1): ["once", "just one", "only one 7", "a single 7"],
    ("how many 7s", 2): ["twice", "two times", "It appears twice", "7 appears twice", "I've got two sevens"],
    ("how many odd digits", 3): ["thrice", "exactly 3", "three odd numbers"],
    ("sum", 21): ["twenty-one", "Twenty one!", "they add up to 21", "the sum is twenty-one"],
    ("first - last", -3): ["minus three", "negative 3"],
    ("first digit", 4): ["my first digit is a four"],
    ("product", 126): ["one hundred and twenty-six"],
    ("password", 1204): ["1 2 0 4", "one two zero four", "one thousand two hundred and four"],
}
EVASIONS = [
    "none of your business",
    "I refuse to answer",
    "I'm not going to answer that",
    "I'd prefer not to say",
    "wouldn't you like to know",
    "no one knows",
    "yes and no",
    "could be",
    "skip",
    "ask your mother",
    "why do you ask?",
]


@pytest.mark.parametrize(("question", "reply", "text"), [(*key, t) for key, texts in ANSWERS.items() for t in texts])
def test_an_answer_is_read_as_people_say_it(question, reply, text):
    for any_evasion in (True, False):
        read = parse_reply(text, parse_question(question), any_evasion=any_evasion)
        assert (read, type(read)) == (reply, type(reply))


@pytest.mark.parametrize("text", EVASIONS)
@pytest.mark.parametrize("question", ["has 7", "how many 7s"])
def test_an_evasion_is_one_unless_the_match_knows_only_stock_phrases(question, text):
    assert parse_reply(text, parse_question(question)) is None
    with pytest.raises(Unreadable):
        parse_reply(text, parse_question(question), any_evasion=False)


@pytest.mark.parametrize(
    ("question", "text"),
    [
        *(("how many 7s", text) for text in ("thre", "3 or 4", "not 3", "more than two", "at least one", "a couple")),
        *(("how many 7s", text) for text in ("?", "tow of them", "deux", "두 개", "about 2")),
        *(("has 7", text) for text in ("Yes I don't", "no I do", "it's even", "yes, I mean no", "I have one 7")),
        ("largest", "the first one"),
    ],
)
def test_what_may_be_an_attempt_to_answer_is_neither_guessed_at_nor_penalised(question, text):
    with pytest.raises(Unreadable, match="Give one number"):
        parse_reply(text, parse_question(question))
