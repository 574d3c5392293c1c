"""What each installed game reads: moves, screens, options, uploads, exports and `dealer check` arguments."""

import io
import re
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice

import click

from bot.kit import Form, Menu, Move, Scene
from bot.kit.files import InputFile
from bot.kit.post import MOVE, QUOTED, TAP
from engines.core import Dice, Refusal, Watcher
from engines.core.registry import installed_games, module_beside
from engines.core.running import log
from engines.core.running.export import Export, read_export
from engines.core.running.referee import Referee
from engines.core.running.selfplay import inputs, new_record
from engines.core.running.series import verify_all
from engines.core.scripts import ScriptFault
from engines.core.text.sheets import decode
from engines.scripted.header import read_header
from tests.fuzz.harness import Target
from tests.fuzz.mutations import NUMBERS, mutated_json
from tests.support.panels import awkward_table
from tests.support.uploads import sample_of


@dataclass(frozen=True)
class Moment:
    """A match as one viewer finds it. It is its own past, with these garnets."""

    panel: object
    referee: Referee
    stamp: log.Stamp
    held: dict
    scene: Scene

    def garnets(self):
        return self.held

    def play(self, text):
        """All that the database's writer does with a typed move."""
        panel, viewer, table = self.panel, self.scene.viewer, self.scene.table
        referee, by_host = Referee(panel.game, self.referee.seed, self.referee.position.clone()), viewer is Watcher.HOST
        try:
            move = referee.read(text if by_host else panel.translate(text, table), viewer, by_host=by_host)
            result = referee.apply(move, self.stamp, self)
        except Refusal as refusal:
            if not by_host:
                panel.refused(self.scene, refusal, text)
            raise
        result.line.model_dump_json(), referee.save()
        for told in result.events:
            panel.announce(told.event, table)

    def show(self, name, text):
        shown = self.panel.screens[name].show(self.scene, text)
        return self.play(shown.text) if isinstance(shown, Move) else shown


class Match:
    """One match of random players, and the real input that can be gathered from it."""

    def __init__(self, panel, seed, steps):
        self.panel, self.game, self.dice = panel, panel.game, Dice(seed, "gathering")
        self.record = new_record(self.game, seed, items=self.game.info.items)
        self.table = awkward_table(len(self.record.lines[0].input.seats))
        self.moves, self.presses, self.free, self.moments = [], [], set(), []
        by_kind = {}
        for input, stamp in islice(inputs(self.record), steps):
            if isinstance(input, log.Play):
                by_kind.setdefault(input.action["$"], []).append(self._snapshot(input.seat, stamp))
            self.record.apply(input, stamp)
        for snapshots in by_kind.values():
            for moment in self.dice.sample(snapshots, steps // 100 + 1):
                self._gather(moment(mover=True))
                self._gather(moment(mover=False))
        self.moves += [(text, self.dice.choice(self.moments)) for text in _examples(panel.rules)]

    def _snapshot(self, seat, stamp):
        referee, held = self.record.referee, dict(self.record.garnets())
        referee = Referee(self.game, referee.seed, referee.position.clone())
        referee.position.refereed = True

        def moment(mover):
            viewer = self.dice.below(len(self.table.sitters)) if not mover else Watcher.HOST if seat is None else seat
            scene = Scene(referee.view(viewer), self.table, viewer, held.get(viewer, 0))
            return Moment(self.panel, referee, stamp, held, scene)

        return moment

    def _gather(self, moment):
        scene, game = moment.scene, self.game
        if scene.viewer is Watcher.HOST:
            self.moves += [(game.random_ruling(scene.view, self.dice) or "", moment) for _ in range(8)]
            return
        self.moments.append(moment)
        self.moves += [(text, moment) for _ in range(6) if (text := game.random_move(scene.view, 9, self.dice))]
        with suppress(Refusal):
            moment.play("?")
        deadlines = [clock.deadline for clock in moment.referee.clocks.open if scene.viewer in clock.deadline.seats]
        posts = [self.panel.status(scene), *(self.panel.private_prompt(scene, deadline) for deadline in deadlines)]
        # The list grows as it is read: a walk through the screens that the buttons lead to.
        for post in islice(filter(None, posts), 12):
            if isinstance(post, Form):
                self.free.add(post.verb[1:])
                self.moves += [(f"{post.arg} {blank.example}".strip(), moment) for blank in post.blanks]
                continue
            self.moves += [(text, moment) for text in _examples(post.text)]
            for control in (self.dice.choice([row] if isinstance(row, Menu) else row) for row in post.rows if row):
                chosen = self.dice.choice(control.choices).value if isinstance(control, Menu) else ""
                text = f"{control.arg.replace(QUOTED, post.quote, 1)} {chosen}".strip()
                if control.verb in (MOVE, TAP):
                    self.moves.append((text, moment))
                elif control.verb.startswith(".") and not getattr(control, "disabled", False):
                    self.presses.append((control, text, moment))
                    with suppress(Refusal):
                        shown = self.panel.screens[control.verb[1:]].show(scene, text)
                        posts.append(None if isinstance(shown, Move) else shown)


def _examples(markdown):
    return [text for text in re.findall(r"`([^`\n]+)`", markdown) if not text.startswith("/")]


def targets(panel, seed, steps, upload_size, forged):
    match, id = Match(panel, seed, steps), panel.game.info.id
    yield Target(f"{id} move", [(text, moment.play) for text, moment in match.moves], 4)
    yield Target(f"{id} chat", [(text, partial(panel.overhears, at.scene)) for text, at in match.moves], 0.5)
    yield from _screens(match, forged)
    yield from _options(match, seed, steps)
    if panel.game.info.upload:
        yield Target(f"{id} upload", [(sample_of(id).text, partial(_upload, match))], 0.5, upload_size)
    export = Export.of(seed, list(Export.of_record(match.record).log[: steps // 5])).model_dump_json()
    yield Target(f"{id} export", [(export, _verify)], 0.1, mutate=mutated_json)
    if panel.game.script:
        yield Target(f"{id} script", [(panel.game.source, _read_script)], 0.2, 8000)
        return
    cli = module_beside(panel, "cli")
    for command in (*getattr(cli, "CHECKS", ()), *getattr(cli, "MAKES", ())):
        yield from _command(match, command, "check" if command in cli.CHECKS else "make")


def _read_script(source):
    try:
        read_header(source)
    except ScriptFault as fault:
        raise Refusal(str(fault)) from None


def _screens(match, forged):
    """People choose the text of typed screens and forms. Any other gets what Dealer wrote in a control."""
    id, dice, seated = match.game.info.id, match.dice, [(text, at) for text, at in match.moves if at in match.moments]
    for name, screen in match.panel.screens.items():
        cases = [
            (text, partial(moment.show, name)) for control, text, moment in match.presses if control.verb[1:] == name
        ]
        if screen.typed or name in match.free or forged:
            cases += [(text.removeprefix(name).strip(), partial(moment.show, name)) for text, moment in seated]
            yield Target(f"{id} screen {name}", cases, 0.5)
    presses = [
        (text, partial((dice.choice(match.moments) if control.timeless else moment).show, control.verb[1:]))
        for control, text, moment in match.presses * 3
    ]
    if presses:
        yield Target(f"{id} button", presses, 0.5, mutate=lambda text, dice: text)


def _options(match, seed, steps):
    game, usual = match.game, match.game.options_type()

    @cache
    def played(options):
        """From the start, and as an amendment to a match that is under way."""
        for record in (new_record(game, seed, options=options), new_record(game, seed)):
            for number, (input, stamp) in enumerate(islice(inputs(record), steps)):
                record.apply(input, stamp).line.model_dump_json()
                if number == 5:
                    record.referee.position.options = options.but(**{n: getattr(usual, n) for n in usual.fixed})

    def amend(name, text, play):
        options = usual.amended(name, text)
        assert options.amended(name, options.shown(name)) == options, "an option does not read back"
        options.model_dump_json()
        return play and played(options)

    cases, extremes = [], []
    for name, field in type(usual).model_fields.items():
        bounds = [str(bound) for rule in field.metadata for bound in _bounds(rule)]
        words = re.findall(r"'([\w -]+)'", repr(field.annotation))
        texts = [usual.shown(name), "1s", "30d", "1h 30m", "on", "off", "8pm", "1 monorail", *bounds, *words]
        cases += [(text, partial(amend, name, play=False)) for text in texts]
        for text in texts:
            with suppress(Refusal):
                extremes += [(text, partial(amend, name, play=True))] * (usual.amended(name, text) != usual)
    yield Target(f"{game.info.id} option", cases)
    yield Target(f"{game.info.id} option played", extremes, 0.01, mutate=lambda text, dice: text)


def _bounds(rule):
    return [bound for name in ("ge", "le") if (bound := getattr(rule, name, None)) is not None]


def _upload(match, text):
    game = match.game
    content = game.read_upload(decode(text.encode(errors="surrogatepass"))[0], 1, game.options_type())
    match.panel.preview(content, 1)
    record = new_record(game, "upload")
    record.apply(
        log.Supply(number=1, content=game.contents.dump(content)), record.lines[0].stamp
    ).line.model_dump_json()


def _verify(text):
    verify_all(read_export(decode(text.encode())[0]), installed_games())


def _command(match, command, group):
    """One argument is fuzzed at a time, while each other that is required gets a real value."""
    sample = sample_of(match.game.info.id) if match.game.info.upload else None
    texts = [
        *(sample.moves if sample else ()),
        *re.findall(r'"([^"]+)"', command.help),
        *(text for text, _ in match.moves[:4]),
    ]

    def run(fuzzed, text):
        arguments = {}
        for param in command.params:
            if isinstance(param.type, InputFile) and (param.required or param is fuzzed):
                data = text if param is fuzzed else sample.text
                arguments[param.name] = io.BytesIO(data.encode(errors="surrogatepass"))
            elif param is fuzzed or param.required:
                value = text if param is fuzzed else texts[0]
                arguments[param.name] = (value,) if param.multiple or param.nargs < 0 else value
        context = click.Context(command, default_map=arguments)
        try:
            with context, redirect_stdout(io.StringIO()):
                command.parse_args(context, [])
                command.invoke(context)
        except click.UsageError as error:
            raise Refusal(ascii(error.message)) from None

    for param in command.params:
        if not getattr(param, "is_flag", False):
            numeric = isinstance(param.type, click.types.IntParamType)
            real = [sample.text] if isinstance(param.type, InputFile) else NUMBERS[:8] if numeric else texts
            cases = [(text, partial(run, param)) for text in real]
            yield Target(f"{group} {command.name} {param.name}", cases, 0.02 if group == "make" else 0.2)
