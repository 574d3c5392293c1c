"""Cards, faces and moves as people type them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum

from engines.core import Ambiguous, Illegal, Unreadable
from engines.core.errors import excerpt
from engines.core.text.english import NUMBER_WORDS
from engines.core.text.typed import normalised
from engines.whims_of_a_goddess.boards import Placed, Placement, Sent, Sets
from engines.whims_of_a_goddess.cards import STAR, SUITS, Card
from engines.whims_of_a_goddess.model import SET_SIZE, Split
from engines.whims_of_a_goddess.pentagram import CENTRE, FACES

LONGEST_MOVE = 500
_SYMBOLS = str.maketrans("♧♢♡❤♤☆⭐*", "♣♦♥♥♠★★★", "\ufe0e\ufe0f\u200b\ufeff")
_NUMBERS = NUMBER_WORDS[:11]
_SUIT_OF = {name[0]: suit for suit, name in SUITS.items()} | {suit: suit for suit in (*SUITS, STAR.suit)}

_VALUE = rf"(?:[0-9]+|(?:{'|'.join(_NUMBERS)}|ace)(?![a-z]))"
_SUIT = "(?:[♣♦♥♠★]|(?:club|diamond|heart|spade|star)s?(?![a-z]))"
_CARD_FORMS = (
    re.compile(rf"(?P<value>{_VALUE}) *(?:of +)?:?(?P<suit>{_SUIT}|[cdhs](?![a-z]))"),
    re.compile(r"(?P<value>[0-9]+)(?P<suit>[cdhs])(?=[a-k](?![a-z]))"),
    re.compile(rf"(?P<suit>{_SUIT}:? *|[cdhs](?=[0-9])(?![0-9]+s\b))(?P<value>{_VALUE})"),
    re.compile(r"(?P<value>[at])(?P<suit>[♣♦♥♠]|[cdhs])(?![a-z0-9])"),
    re.compile(r"(?P<value>0|zero)(?![a-z0-9])(?P<suit>)"),
    re.compile(r"(?P<value>)(?P<suit>★|star(?![a-z]))"),
)
_WORD = re.compile(r"[^\W_]+|\S")
_PUNCTUATION = ".:()[]{}\"'`“”‘’!@=<>→-–—_"
_FILLER = {"put", "place", "play", "pick", "take", "the", "on", "onto", "to", "in", "at", "face", "is", "make"}


class Sign(Enum):
    SECRET = "secret"
    BREAK = "break"


Token = Card | str | Sign
"""A string is a face."""
_SIGNS: dict[str, Token] = {
    **dict.fromkeys(("secret", "secretly", "hide", "hidden", "grey", "gray"), Sign.SECRET),
    **dict.fromkeys((",", ";", "/", "|", "+", "&", "and"), Sign.BREAK),
    **dict.fromkeys(("centre", "center", "middle"), CENTRE),
    **{face.lower(): face for face in FACES},
}


def _plain(text: str) -> str:
    if len(text) > LONGEST_MOVE:
        raise Unreadable(f"That is over {LONGEST_MOVE} characters, which is too long to be a move.")
    lines = normalised(text).translate(_SYMBOLS).lower().splitlines()
    return " ; ".join(" ".join(line.split()) for line in lines if line.strip())


def _card(found: re.Match[str]) -> Card:
    number, name = found["value"] or "0", found["suit"] or STAR.suit
    named = {"a": 1, "ace": 1, "t": 10} | {word: value for value, word in enumerate(_NUMBERS)}
    value = named[number] if number in named else int(number)
    card = Card(value, STAR.suit if name.startswith("star") else _SUIT_OF[name[0]])
    if card != STAR and (card.suit == STAR.suit or not 1 <= value <= 10):
        raise Unreadable(f"There is no card {excerpt(found[0])}: each suit runs from 1 to 10, and the star is `0*`.")
    return card


def _tokens(text: str) -> Iterator[tuple[Token | None, str]]:
    """Each card, face and sign with the words that it was read from. None stands for a word that is none of them."""
    at = 0
    while word := _WORD.search(text, at):
        if found := next(filter(None, (form.match(text, word.start()) for form in _CARD_FORMS)), None):
            yield _card(found), found[0]
            at = found.end()
            continue
        # A face may be written straight onto its card, as in "a10h".
        piece = word[0][0] if re.match("[a-k][0-9]", word[0]) else word[0]
        if piece not in _FILLER and piece not in _PUNCTUATION:
            yield _SIGNS.get(piece), piece
        at = word.start() + len(piece)


def _card_groups(text: str) -> list[list[Card]]:
    """The cards, grouped by any mark between them but a comma or "and"."""
    groups: list[list[Card]] = [[]]
    for token, words in _tokens(text):
        if isinstance(token, Card):
            groups[-1].append(token)
        elif token is not Sign.BREAK:
            raise Unreadable(f"{excerpt(words)} is not a card. Write one as `10h`, `♥10` or `ten of hearts`.")
        elif words in ";/|":
            groups.append([])
    return [group for group in groups if group]


def parse_cards(text: str) -> list[Card]:
    return [card for group in _card_groups(_plain(text)) for card in group]


def parse_sets(text: str) -> Sets:
    labels = r"\b(?:(?:first|second|1st|2nd) set|set ?(?:[12ab]|one|two)(?= ?[:=)]| [0-9♣♦♥♠])|sets?)\b"
    groups = _card_groups(re.sub(labels, ";", _plain(text)))
    cards = [card for group in groups for card in group]
    if len(cards) != 2 * SET_SIZE or (len(groups) == 2 and len(groups[0]) != SET_SIZE):
        given = f"sets of {len(groups[0])} and {len(groups[1])}" if len(groups) == 2 else f"{len(cards)} in all"
        raise Unreadable(f"Pick two sets of {SET_SIZE} cards, as in `4d 5d 6d / 10h 2s 7c`. That has {given}.")
    return tuple(cards[:SET_SIZE]), tuple(cards[SET_SIZE:])


def parse_placement(text: str) -> Placement:
    """Two cards, each next to its face. "secret" stands beside one, or names it afterwards."""
    text = re.sub(r"\b(?:no|not|without) secret\b|(?<=[a-k] )as (?:a |my |the )?(?=secret)", "", _plain(text))
    if joined := re.search(r"\b[cdh][0-9]+[cdh]\b", text):
        raise Ambiguous(f"In {excerpt(joined[0])} either letter could be the suit. Put a space after the card.")
    tokens: list[Token] = []
    for token, words in _tokens(text):
        if token is None:
            raise Unreadable(f"{excerpt(words)} is not a card such as `10h`, or a face from A to K.")
        tokens.append(token)
    named = [token for token in tokens if not isinstance(token, Sign)]
    secrets = tokens.count(Sign.SECRET)
    if secrets > 1:
        raise Illegal("Only one card can be secret.")
    if len(named) != 4 and (len(named), secrets) != (5, 1):
        raise Unreadable("Name two cards, each with its face, as in `10h A, 4d C`.")
    cards = _placed(*named[:2]), _placed(*named[2:4])
    return Placement(cards=cards, secret=_secret(tokens, cards, named[4:]) if secrets else None)


def _placed(one: Card | str, other: Card | str) -> Placed:
    card, face = (one, other) if isinstance(one, Card) else (other, one)
    if not (isinstance(card, Card) and isinstance(face, str)):
        raise Unreadable(f"`{one} {other}` is not a card with its face. Write them as in `10h A, 4d C`.")
    return Placed(card, face)


def _secret(tokens: Sequence[Token], cards: tuple[Placed, Placed], named: Sequence[Card | str]) -> str:
    """The face of the card that "secret" belongs to."""
    if named:
        for placed in cards:
            if named[0] in placed:
                return placed.face
        raise Illegal(f"The secret must be one of the two cards that you are placing, and `{named[0]}` is not.")
    at = tokens.index(Sign.SECRET)
    earlier = sum(not isinstance(token, Sign) for token in tokens[:at])
    joins_earlier = earlier > 0 and tokens[at - 1] is not Sign.BREAK
    joins_later = earlier < 4 and tokens[at + 1] is not Sign.BREAK
    if earlier % 2 == 0 and joins_earlier == joins_later:
        one, other = (f"{card} {face}" for card, face in cards)
        raise Ambiguous(f"Which card is secret? Write `{one} secret, {other}` or `{one}, {other} secret`.")
    return cards[earlier > 2 or (earlier == 2 and joins_later)].face


def parse_choice(text: str) -> int:
    words = re.findall(r"[^\W_]+", _plain(text))
    words = [word for word in words if word not in {"pentagram", "option", "number", "choose", "i", *_FILLER}]
    names = {1: ("one", "first", "1st"), 2: ("two", "second", "2nd"), 3: ("three", "third", "3rd")}
    match words:
        case [word] | [word, "one"]:
            if re.fullmatch("[0-9]{1,2}", word):
                return int(word)
            if number := next((number for number, said in names.items() if word in said), None):
                return number
    raise Unreadable(f"{excerpt(text)} is not one of your pentagrams. Send `1`, `2` or `3`.")


def parse_split(text: str, players: Sequence[int]) -> Split:
    """Ten faces: `AB CD …` in the pentagrams' order, `2: CD, 1: AB …` in any order, or `alpha AC… beta BD…`."""
    text = re.sub(r"\b(?:pentagrams?|hands?|send|and)\b", " ", _plain(text))
    if lists := re.fullmatch(r"\W*(alpha|beta)(.*?)(alpha|beta)(.*)", text):
        faces = {lists[1]: _faces(lists[2]), lists[3]: _faces(lists[4])}
        if [len(faces.get(hand, "")) for hand in ("alpha", "beta")] != [len(players)] * 2:
            raise Unreadable("Alpha and beta each take five faces, one from each pentagram in order.")
        return tuple(map(Sent, faces["alpha"], faces["beta"]))
    start, *numbered = re.split("([0-9]+)", text)
    if numbered and not _faces(start):
        return _numbered_split(numbered, players)
    letters = _faces(text)
    if len(letters) != 2 * len(players):
        raise Unreadable(
            f"Send ten faces, alpha then beta for each pentagram in order, as in `AB CD EF GH JK`. "
            f"That has {len(letters)}."
        )
    return tuple(map(Sent, letters[::2], letters[1::2]))


def _numbered_split(pieces: Sequence[str], players: Sequence[int]) -> Split:
    sent: dict[int, Sent] = {}
    for number, text in zip(pieces[::2], pieces[1::2], strict=True):
        seat, faces = int(number) - 1, _faces(text)
        if seat not in players:
            raise Unreadable(f"There is no pentagram {excerpt(number)}. Name faces by their letters, not their cards.")
        if seat in sent:
            raise Unreadable(f"Pentagram {seat + 1} is there twice.")
        if len(faces) != 2:
            raise Unreadable(f"Pentagram {seat + 1} needs two faces, alpha then beta, and has {len(faces)}.")
        sent[seat] = Sent(*faces)
    if missing := [seat for seat in players if seat not in sent]:
        raise Unreadable(f"Pentagram {missing[0] + 1} is missing. Send all five in one message.")
    return tuple(sent[seat] for seat in players)


def _faces(text: str) -> str:
    words = re.findall(r"[^\W_]+", text)
    for word in words:
        if word.upper().strip(FACES):
            raise Unreadable(f"{excerpt(word)} is not a face. Faces are the letters A to K.")
    return "".join(words).upper()


def parse_ranking(text: str) -> tuple[int, ...]:
    """Players by the numbers on their vertices."""
    words = [word for word in re.findall(r"[^\W_]+", _plain(text)) if word not in ("rank", "then", "and", "player")]
    if not words or not all(re.fullmatch("[1-9]", word) for word in words):
        raise Unreadable(f"{excerpt(text)} is not an order. Put the tied players best first, as in `rank Ann, Bob`.")
    return tuple(int(word) - 1 for word in words)


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def quoted(*cards: Card) -> str:
    return f"`{format_cards(cards)}`"


def format_sets(sets: Sets) -> str:
    return " / ".join(map(format_cards, sets))


def format_placement(placement: Placement) -> str:
    return ", ".join(f"{card} {face}{' secret' * (face == placement.secret)}" for card, face in placement.cards)


def format_split(split: Split) -> str:
    return " ".join(alpha + beta for alpha, beta in split)


def format_ranking(seats: Iterable[int]) -> str:
    return f"rank {', '.join(str(seat + 1) for seat in seats)}"
