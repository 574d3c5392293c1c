"""Random sentences that fit the grammar's forms, whether or not they make sense."""

from engines.core.parts.clues.forms import PHRASES
from engines.core.text.english import ordinal


def babble(dice, phrase="clue", depth=0):
    """None if it ran too deep."""
    number = dice.between(1, 12)
    smallest = {
        "number": dice.between(1, 6),
        "digits": number,
        "bare": number,
        "ordinal": ordinal(number),
        "letter": "k",
        "name": "kale",
    }
    if phrase in smallest:
        return str(smallest[phrase])
    node, words = PHRASES[phrase], []
    while depth < 12:
        steps = [(word, None, after) for word, nodes in node.words.items() for after in nodes]
        steps += [(None, inner, after) for inner, nodes in node.phrases.items() for _, after in nodes]
        if not steps or (node.meanings and dice.chance(1, 2)):
            return " ".join(words)
        word, inner, node = dice.choice(steps)
        words.append(word or babble(dice, inner, depth + 1))
        if words[-1] is None:
            break
    return None
