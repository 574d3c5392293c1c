"""Fuzzes every parser under a cap on memory and time. It exits 1 if anything but a refusal was raised."""

import re
from dataclasses import asdict

import click

from bot.catalogue import installed_panels
from bot.kit.files import json_option, report
from tests.fuzz import common, games
from tests.fuzz.harness import cap_this_process, fuzz


def _shown(text):
    return ascii(text) if len(text) < 90 else f"{text[:50]!a} … {text[-30:]!a} ({len(text):,} characters)"


@click.command(help=__doc__)
@click.option("--inputs", default=1000, show_default=True, help="About how many for each parser.")
@click.option("--steps", default=500, show_default=True, help="How far each match is played.")
@click.option("--upload-size", default=32_768, show_default=True, help="The most characters in an upload.")
@click.option("--seed", default="1", show_default=True)
@click.option("--game", "ids", type=click.Choice([*installed_panels(), "none"]), multiple=True, help="[default: all]")
@click.option("--only", default="", help="Only the parsers whose names have this pattern.")
@click.option("--skip", default="^$", help="None of the parsers whose names have this pattern.")
@click.option("--forged", is_flag=True, help="Give buttons' screens text that Dealer never puts in a button.")
@json_option
def main(inputs, steps, upload_size, seed, ids, only, skip, forged, as_json):
    cap_this_process()
    targets = [*common.targets()] if not ids or "none" in ids else []
    for id, panel in installed_panels().items():
        if not ids or id in ids:
            panel.game.warm_up()
            _make_once(panel.game)
            targets += games.targets(panel, seed, steps, upload_size, forged)
    targets = [target for target in targets if re.search(only, target.name) and not re.search(skip, target.name)]
    tallies = [fuzz(target, inputs, seed) for target in targets]
    lines = ["| parser | accepted | refused | slowest | its input |", "|---|---|---|---|---|"]
    for tally in tallies:
        seconds, text = tally.slowest
        lines.append(
            f"| {tally.name} | {tally.accepted} | {tally.refused} | {seconds * 1000:.0f} ms | {_shown(text)} |"
        )
    faults = [f"{tally.name}: {where}: {_shown(text)}" for tally in tallies for where, text in tally.faults.items()]
    total = sum(tally.accepted + tally.refused for tally in tallies)
    lines += ["", *faults, f"{total:,} inputs to {len(tallies)} parsers, and {len(faults)} faults."]
    report(as_json, list(map(asdict, tallies)), "\n".join(lines))
    raise SystemExit(bool(faults))


def _make_once(game):
    """The many matches that try a game's options share their mazes and puzzles."""
    made, make = {}, game.make
    game.make = lambda need, dice: made.get(need) or made.setdefault(need, make(need, dice))


if __name__ == "__main__":
    main()
