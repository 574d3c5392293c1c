"""Answers as people type them: a number, a yes or no, or an evasion."""

import re

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engines.core import Unreadable
from engines.core.errors import excerpt
from engines.core.text.english import NUMBER_WORDS
from engines.core.text.typed import normalised
from engines.truth_detector.english.words import THOUSANDS, in_figures
from engines.truth_detector.judge import Reply
from engines.truth_detector.questions import Term

YES_OR_NO = dict.fromkeys(("yes", "y", "yeah", "yep", "yup", "true"), True)
YES_OR_NO |= dict.fromkeys(("no", "n", "nope", "nah", "false"), False)

# What every release reads. A stored answer is judged again when its match is replayed, so these cannot change.
_NUMERALS = {word: str(value) for value, word in enumerate(NUMBER_WORDS)} | {"none": "0"}
_AFTER_YES_OR_NO = re.compile(r"it|its|is|isnt|does|doesnt|not|there")
_AROUND_A_NUMBER = re.compile(r"it|its|is|there|theres|are|i|have|has|a|the|answer|of|them|digits?|zeroe?s|\ds")
_STOCK_DODGE = re.compile(
    r"\b(no (idea|clue|comment)|(dont|do not) (know|remember)|dunno|idk|not (sure|telling|saying)|who knows|"
    r"(wont|cant|cannot|rather not) (say|tell)|maybe|perhaps|pass|i forg[eo]t|secret)\b"
)

_EVASION = re.compile(
    r"\b((your|ur) (own )?(business|concern)|noyb|nunya|refus\w+|declin\w+|plead|skip|abstain|depends|possibly|"
    r"(not|never|no|\w+n[o]?t|wont) ((going|want|have|like) to |gonna |wanna |be )?"
    r"(answer|tell|say|reveal|disclos|recall|remember|comment|confirm)\w*|(rather|prefer) not|"
    r"(could|might|may) be|(like|love) to know|(no ?one|nobody|god) knows|who cares|nice try|find out|next question|"
    r"yes (and|or) no|unsure|classified|confidential|private|whatever|no thanks?)\b|^(you )?guess$|^🤷"
)
_WHO = r"(it|i|there|they|that|we|mine|my (password|code))"
_DOES = r"(is|are|do|does|have|has|am|did|can)"
_AGREEING = rf"(it|that|there)s|{_WHO} ((sure|certainly|definitely) )?{_DOES}( (one|some|indeed))?"
_DENYING = rf"({_WHO} {_DOES}( not|nt)|(it|that|there)s not|theyre not|it aint)( have)?( (one|any))?"
_SURELY = r"(of course|absolutely|definitely|certainly)"
_YES = rf"(ye+s+|y|yea+h?|ye|ya|yah|yep|yup|aye|(thats )?(true|correct|right)|sure|indeed|affirmative|{_SURELY}|"
_YES += r"you bet|you got it|afraid so|uh huh|👍|✅)"
_NO = rf"({_SURELY} not|no way|not at all|afraid not|no+|n|nope|nah|naw|nay|(thats )?(false|incorrect|wrong)|negative|"
_NO += r"never|not true|👎|❌)"
_MANNERS = re.compile(
    r"\b(u+m+|h+m+|well|oh|ok|okay|sorry|sadly|sir|maam|lol|haha|(the |my )?answer is|id say|i say)\b"
)
_EXPLAINING = re.compile(r"(it|its|i|ive|there|theres|they|theyre|my|the|all|both|none)\b")
_HEDGE = re.compile(rf"\b({_YES}|{_NO}|or|but|if|unless|think|guess|probably|wait|mean|actually)\b")
_NOTHING = re.compile(
    r"((there (are|is)|theres|i have|it has) )?(no (\ds|(odd|even) (digits|numbers|ones))|none at all|nil|nought)"
    r"|(there (are|is)( not|nt)|(i do|it does)( not|nt) have|not) any( \ds)?|never"
)
_BESIDE_A_NUMBER = re.compile(
    r"\b(\d (appears|occurs)|\ds|\d(st|nd|rd|th)|it|its|is|there|theres|are|i|ive|have|has|got|an?|the|my|of|them|they|"
    r"that|thats|would|be|digits?|numbers?|ones|times?|exactly|just|only|all|in|total|altogether|appears?|occurs?|"
    r"contains?|adds?|up|to|comes?|equals?|you|get|sum|product|difference|password|code|first|second|third|fourth|last|"
    r"largest|smallest|biggest|highest|lowest|odd|even|distinct|different|unique)\b|="
)
_TIMES = {
    "once": "1",
    "twice": "2",
    "thrice": "3",
    "one": "1",
    "single": "1",
    "minus ": "-",
    "negative ": "-",
}
_LIKE_AN_ANSWER = (
    *(*YES_OR_NO, *NUMBER_WORDS, *_TIMES, "none", "not", "isnt", "doesnt", "dont", "arent", "is", "its", "are", "all"),
    *("both", "neither", "couple", "pair", "dozen", "odd", "even", "prime", "same", "different", "higher", "lower"),
    *("bigger", "smaller", "greater", "less", "more", "right", "correct", "wrong", "sure", "does", "has"),
)


def parse_reply(text: str, question: Term | None = None, *, any_evasion: bool = True) -> Reply:
    """A number, a yes or no, or None for an evasion. What may be an attempt to answer is unreadable, and costs nothing.

    Without `any_evasion`, only a stock phrase such as "no idea" is one.
    """
    plain = _plain(text)
    if _STOCK_DODGE.search(plain):
        return None
    if (reply := _bare(plain)) is not None:
        return reply
    words = _words(plain)
    evades = _EVASION.search(words)
    if not evades and (reply := _in_a_sentence(words, question)) is not None:
        return reply
    if any_evasion and (evades or is_unrelated(text)):
        return None
    raise unreadable_answer(text)


def is_rough(text: str) -> bool:
    """Whether a sign makes a number inexact, as in "<3" or "2+"."""
    return re.search(r"[<>≤≥~] ?\d|\d ?\+", text) is not None


def unreadable_answer(text: str) -> Unreadable:
    return Unreadable(f"Dealer cannot read {excerpt(text)} as an answer. Give one number, or `yes` or `no`.")


def _plain(text: str) -> str:
    return THOUSANDS.sub("", normalised(text).lower().translate(str.maketrans("−–", "--", "'’")))


def _words(plain: str) -> str:
    return " ".join(re.findall(r"-?\d+(?:\.\d+)?\w*|\w+|[=<>/+?~👍👎✅❌🤷]", _MANNERS.sub("", in_figures(plain))))


def _number(text: str) -> int | float | None:
    found = re.fullmatch(r"(-?[0-9]+)(?:\.([0-9]+))?", text)
    return None if not found else float(text) if found[2] and int(found[2]) else int(found[1])


def _bare(plain: str) -> Reply:
    words = re.findall(r"\ds\b|-?\d+(?:\.\d+)?|\w+", plain)
    if words and words[0] in YES_OR_NO and all(map(_AFTER_YES_OR_NO.fullmatch, words[1:])):
        return YES_OR_NO[words[0]]
    return _number(" ".join(_NUMERALS.get(word, word) for word in words if not _AROUND_A_NUMBER.fullmatch(word)))


def _in_a_sentence(words: str, question: Term | None) -> Reply:
    for digit, name in enumerate(NUMBER_WORDS[2:10], 2):
        words = re.sub(rf"\b{name}e?s\b", f"{digit}s", words)
    words = re.sub(r"\bzeroe?s\b", "0s", words).replace("zero", "0").replace("no ones", "no 1s").rstrip(" ?")
    if question and question.kind == "number":
        if _NOTHING.fullmatch(words):
            return 0
        if question.op == "password" and re.fullmatch(r"(\d|one)( (\d|one)){3}", words):
            return int(words.replace("one", "1").replace(" ", ""))
        if re.fullmatch(r"\ds", question.op):
            words = re.sub(rf"\b(one|1|single) {question.op[0]}\b", "1", words)
    elif (agrees := _yes_or_no(words)) is not None:
        return agrees
    words = re.sub(rf"\b({'|'.join(_TIMES)})\b", lambda word: _TIMES[word[0]], words)
    value = _number(" ".join(_BESIDE_A_NUMBER.sub("", words).split()))
    # "It's the first one" is not the number 1, and "I have a 7" is no fault as an answer to yes or no.
    counts = not (question and question.kind == "yes or no") or " " not in words
    return value if counts and not re.search(r"(first|second|third|fourth|last) 1$", words) else None


def _yes_or_no(words: str) -> bool | None:
    """A yes or a no, with anything after it that does not take it back."""
    for agrees, word, echo, contrary in ((False, _NO, _DENYING, _AGREEING), (True, _YES, _AGREEING, _DENYING)):
        if re.fullmatch(rf"({word} ){{0,3}}({word}|{echo})", words):
            return agrees
        if found := re.fullmatch(rf"{word} (?P<rest>.*)", words):
            rest = found["rest"]
            if (
                _EXPLAINING.match(rest)
                and not re.fullmatch(contrary, rest)
                and not _HEDGE.search(rest.replace(" no ", " "))
            ):
                return agrees
    return None


def is_unrelated(text: str) -> bool:
    """Whether text is several words with no trace of an answer or a refusal. One alone may be misspelt, or foreign."""
    plain = _plain(text)
    words = _words(plain)
    if " " not in words or not re.fullmatch("[a-z? ]+", words) or _STOCK_DODGE.search(plain) or _EVASION.search(words):
        return False
    if _bare(plain) is not None or _in_a_sentence(words, None) is not None or _NOTHING.fullmatch(words):
        return False
    # "Your" is one letter from "four", and any very short word is from another.
    slips = {word: int(len(word) > 2 and word != "your") for word in words.split()}
    return not any(process.extractOne(w, _LIKE_AN_ANSWER, scorer=OSA.distance, score_cutoff=slips[w]) for w in slips)
