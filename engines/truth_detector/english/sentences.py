"""Whole questions: claims joined together, requests for a number, and the courtesies round them."""

from engines.truth_detector.english.chart import fixed, rule
from engines.truth_detector.english.claims import RESULT, apart
from engines.truth_detector.english.meanings import (
    GREATER,
    LESS,
    PASSWORD,
    as_number,
    deny,
    term,
)
from engines.truth_detector.english.qualities import THAN
from engines.truth_detector.english.values import CODE, DIGIT, IN_IT, INSIDE
from engines.truth_detector.questions import BLANK, about

# Claims joined together. "And" binds before "or", and the reading shows it with brackets.
rule("TEST", "<( CLAIM )>")
rule("DENIAL", "TEST")
rule("DENIAL", "not DENIAL", deny)
rule("BOTH", "DENIAL")
rule("BOTH", "BOTH (and [also]|but|while) DENIAL", lambda *two: term("and", *two))
rule("CLAIM", "[either] BOTH")
rule("CLAIM", "CLAIM or BOTH", lambda *two: term("or", *two))

# The question, and the courtesies round it.
_WHAT = "(what [is]|which [digit|number] is|what (digit|number) is|name|(tell|leave) me|how (big|large|much|high) is)"
_GET = "what (does|would|will) (you|i|we) get"
rule("ASKED", f"[is it (true|case|correct) that|true or false] CLAIM | [{_WHAT}|what is (value|result) of] VALUE")
rule("ASKED", "what VALUE is | what (does VALUE (equal|come to)|does MAKING|MAKING) | VALUE (is|=|equal) [what]")
rule("ASKED", f"[{_WHAT}] RUN", as_number)
rule("ASKED", "is it (false|not true) that CLAIM", deny)
rule("ASKED", f"({_GET}|what is {RESULT}) SUPPOSING | SUPPOSING [[and] ({_GET}|what is {RESULT})]")
rule("ASKED", f"[by] how much (greater|more) is VALUE {THAN} VALUE", lambda *two: term("−", *two))
rule("ASKED", "CLAIM (<( [i e] CLAIM )>|(i e|meaning|in other words) CLAIM)", lambda *either: list(either))
rule("ASKED", "how far apart is GROUP", lambda group: apart(group, BLANK))
rule("ASKED", f"({_WHAT}|what (digit|number) does you have) WHERE", lambda group: None if group[1:] else group[0])
rule("ASKED", f"(what|which) [{DIGIT}] does {CODE} EDGE", lambda edge: None if edge[1][1:] else edge[1][0])
rule("ASKED", f"(what|which) {DIGIT} come PLACE")
rule("ASKED", "which is (greater|less) FIGURE or FIGURE", lambda *two: [term(GREATER, *two), term(LESS, *two)])
rule("ASKED", "TRAIT", lambda quality: about(quality, PASSWORD))
rule("ASKED", f"!odd !even !prime !digit !thedigit !number HELD [{IN_IT}]")
fixed(
    "COURTESY",
    {
        "hey|hi|lol|haha|ok|okay|so|um|umm|hmm|well|alright|now|and|yo|bro|dude|honestly|just curious|be honest": "",
        "[my|next|quick] question [is]|(quick|easy|next) one|yes or no": "",
        "let me ask [you]|lets see|my turn|(in|for|about|with) password": "",
        "[(can|could|would|will) you] (tell me|say|let me know) [if|whether|that]|(can|may) i (ask|know|have) [if]": "",
        "[read|reading|counting|going] [from] left to right|(counting|reading) from left": "",
        f"[if you] [read|reading|taken|treated|treating] [{CODE}] as [whole|single] [4 digit] number": "",
        f"([out] of|among|looking at) [all] [4] digits [{INSIDE}]|(looking at|regarding) password": "",
        "(am i|would i be) (right|correct) (that|in saying|to say)|i (bet|think|guess) [that]|(can|could) you": "",
        "(i (want|would like|need) to|id like to|i wanna|does you) know [if|whether]|(i wonder|im wondering) [if]": "",
    },
)
rule("QUESTION", "ASKED")
rule("QUESTION", "COURTESY [-] QUESTION", lambda _, question: question)
rule("QUESTION", "QUESTION (or not|or no|yes or no|right|correct|by chance|at all|then|thanks|thank you|lol)")
rule(
    "QUESTION",
    "QUESTION (bro|dude|mate|man|tho|though|(like|e g) # | <( (like|e g) # )> | y / n | yes / no"
    "| <( (y / n|yes / no|yes or no) )>)",
    lambda question, *_: question,
)
