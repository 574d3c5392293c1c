"""The host's buttons and forms. They are built from the spectators' view, since a host may hold a seat."""

from bot.kit import Blank, Button, Choice, Form, Menu, Post, Scene, plural
from bot.kit.post import Row
from engines.core.errors import Late
from engines.custom.notation import LONGEST_REASON
from engines.custom.plan import LONGEST_TEXT
from engines.custom.results import standing
from engines.custom.state import View

CONSOLE, FORM, RULING, READ = "custom", "custom-form", "custom-rule", "custom-read"
END, EDIT, TABLE, RESULTS, DELIVER = "custom-end", "custom-edit", "custom-table", "custom-results", "custom-deliver"
DESIGN = "custom-design"
THIS_MATCH = "-"
"""In the editor's controls, stands for the match's own plan."""
OPEN_CONSOLE = Button.command("Host: console", CONSOLE)
VERDICTS = (
    Button(label="Host: approve", verb=RULING, arg="approve", style="success"),
    Button(label="Host: approve with a picture", verb=FORM, arg="approve", style="primary"),
    Button(label="Host: send back", verb=FORM, arg="refuse"),
)


def line(label: str, example: str, text: str = "", limit: int = 600, *, required: bool = False) -> Blank:
    return Blank(label=label, example=example, text=text, limit=limit, required=required)


def _text(label: str, example: str) -> Blank:
    return Blank(label=label, example=example, long=True, limit=LONGEST_TEXT)


_WHO = line("Who takes part (empty: everyone)", "Ann, Bob")
_PROMPT = _text("Prompt", "Choose a number from 1 to 10.")
_MESSAGE = _text("A public message, if any", "Lot 1 goes to Ann.").but(required=False)
_FORMS: dict[str, tuple[str, *tuple[Blank, ...]]] = {
    "round": (
        "Sealed round",
        line("Deadline (empty: the usual length)", "10 min, 24h, tomorrow 8pm, or none"),
        _WHO,
        line("Who sees it when it closes", "host, all or anonymous"),
        _PROMPT,
    ),
    "buzzer": (
        "Buzzer",
        line("Time to buzz (empty: the usual length)", "60s"),
        _WHO,
        line("Time to answer (empty: just the buzz)", "15s"),
        _PROMPT,
    ),
    "turns": (
        "Turns",
        line("Time for a turn", "30s"),
        line("Who, in order (empty: all, by priority)", "Ann, Bob"),
        line("Each player's reserve", "2 min"),
        line("Turns each (empty: 1)", "3"),
        _PROMPT,
    ),
    "tell": (
        "Tell in private",
        line("Who", "Ann, Bob, or everyone", required=True),
        _text("Message", "You are the spy."),
    ),
    "roll": (
        "Roll",
        Blank(label="What", example="2d6 · 1-100 · shuffle players · pick 2 of a, b, c · deal spy, citizen, citizen"),
        line("In private, for (empty: in public)", "Ann"),
    ),
    "score": ("Scores", _text("Names and points; = sets a score", "Ann +3\nBob, Cho -1\nDev =10")),
    "pay": ("Garnets", _text("Names and garnets", "Ann +3\nBob -1")),
    "figure": (
        "Figures",
        line("Which figure (empty: the first)", "Coins"),
        _text("Names and amounts", "Ann +1.5\nBob =10"),
    ),
    "pay-secretly": ("Secret garnets", _text("Names and garnets; each is told their own", "Ann +3\nBob -1")),
    "approve": ("Approve the move", _text("A remark, if any", "Two stones are captured.").but(required=False)),
    "refuse": ("Send the move back", _text("Why", "That square is taken.").but(required=False)),
    "results": (
        "Results",
        _MESSAGE,
        _text("Paste the table, or add its file below", "Player, Message, Score").but(required=False, limit=2000),
    ),
    "upload": ("Upload results", _MESSAGE),
    "finish": (
        "End the match",
        line("Winners (empty: first place)", "Ann, or nobody"),
        line("Losers (empty: the lowest not immune)", "Dev, or nobody"),
        line("Immune (empty: the winners)", "Ann, Bob, or nobody"),
        line("Why it ended", "Ann reached 10 points", limit=LONGEST_REASON),
        _text("Ranking: a place a line, ties with commas", "Ann\nBob, Cho\nrest"),
    ),
}


def form(name: str, scene: Scene[View]) -> Form:
    if name not in _FORMS:
        raise Late("That button is from an earlier version. `/custom console` has the current ones.")
    title, *blanks = _FORMS[name]
    if name == "finish" and any(scene.view.scores):
        ranking = standing(scene.view.scores, scene.view.resigned, lowest=scene.view.lowest_wins).ranking
        lines = (f"{place}. {', '.join(map(scene.table.plain, tied))}" for place, tied in enumerate(ranking, start=1))
        blanks[-1] = blanks[-1].but(text="\n".join(lines))
    files = "Files, if any (up to 8 MB in all)" * (name in ("round", "buzzer", "tell", "approve", "refuse"))
    if name in ("results", "upload"):
        return Form(title=title, verb=RESULTS, blanks=tuple(blanks), files="The table, and any public pictures")
    return Form(title=title, verb=RULING, arg=name, blanks=tuple(blanks), files=files)


def _opens(*names: str) -> list[Button]:
    return [Button.command(_FORMS[name][0], FORM, name) for name in names]


def open_prepared(view: View, label: str) -> list[Button]:
    """The button that opens the next prepared round, if one is left. It lapses once any round has opened."""
    if view.next_round is None:
        return []
    text = f"next {view.next_round + 1}"
    return [Button(label=f"{label} Round {view.rounds + 1}", verb=RULING, arg=text, style="primary")]


def _between_rounds(view: View) -> list[Button]:
    """What a prepared game needs next comes first. Otherwise the host chooses a kind of round."""
    calls, leading = _opens("round", "buzzer", "turns"), open_prepared(view, "Open")
    played_out = not leading and view.rounds and (view.plan is None or view.plan.rounds)
    if played_out and (any(view.scores) or not view.scores):
        leading = [Button.command("End by the scores", RULING, "finish", "primary")]
    return [*leading, *(call if leading else call.but(style="primary") for call in calls), *_opens("finish")]


def console(scene: Scene[View], *, seated: bool) -> Post:
    view, call = scene.view, scene.view.call
    anytime = _opens("tell", "roll", "figure" if view.figures[1:] else "score", "pay", "pay-secretly")
    tables = [Button.command("Table", TABLE), Button.command("Table of all rounds", TABLE, "all")] * (not seated)
    sheets = [
        *tables,
        *_opens("results"),
        Button.command("Prepare rounds", EDIT, f"{THIS_MATCH} {THIS_MATCH} home show"),
        Button.command("Undo, pause, extend…", "tools"),
    ]
    if view.outcome:
        state, rows = "The match is over.", list[Row]([tables])
    elif call:
        state = f"Round {call.number} is open."
        # The common verb asks first if submissions are missing.
        close = Button(label="Close the round", verb="advance", style="primary")
        stop = Button.command("Close the round", RULING, "close", "primary")
        halt = [Button.command("Close it, and open no more", RULING, "stop")] * call.follows
        rows = [[*VERDICTS * bool(call.pending), close if call.kind == "round" else stop, *halt], anytime, sheets]
    else:
        state = f"No round is open, after {plural(view.rounds, 'round')}." if view.rounds else "Open the first round."
        rows = [_between_rounds(view), anytime, sheets]
    held = view.held[::-1][:12]
    readable = [*([call.number] if call and call.kind == "round" else []), *held]
    if readable and not seated:
        choices = tuple(Choice(label=f"Read Round {number}", value=str(number)) for number in readable)
        rows.append(Menu(placeholder="Read submissions, for you alone", verb=READ, choices=choices, timeless=True))
    if held and not view.outcome:
        choices = tuple(
            Choice(label=f"Reveal Round {number}{words}", value=f"{number}{how}")
            for number in held
            for words, how in (("", ""), (" without names", " anonymous"))
        )
        rows.append(Menu(placeholder="Reveal to everyone", verb=RULING, arg="reveal", choices=choices, timeless=True))
    note = "You hold a seat, so you cannot read sealed submissions or other players' rolls." if seated else ""
    return Post(f"**Host's console.** {state}", rows=rows).with_lines(note)
