"""What every board costs to draw and encode, beside a plain Pillow grid, and how they all look together."""

import statistics
import time
from importlib.resources import files
from io import BytesIO
from pathlib import Path

import click
from PIL import Image, ImageDraw, ImageFont

from bot.catalogue import installed_panels
from bot.kit import stencils
from bot.kit.canvas import MOST_BYTES
from bot.kit.film import Film
from engines.core import Dice
from tests.bench.showcase import showcase
from tests.support.gallery import HARD, gathered, kinds, largest_match, title
from tests.support.lettering import faults

SAMPLE = 5
"""The boards that are timed from each third of a match."""
FONT = ImageFont.truetype(str(files("dealer_assets") / "fonts" / "NotoSansCJKkr-Bold-subset.otf"), 28)


def plain_grid():
    image, buffer = Image.new("RGB", (1024, 1024), "white"), BytesIO()
    draw = ImageDraw.Draw(image)
    for cell in range(64):
        x, y = cell % 8 * 128, cell // 8 * 128
        draw.rectangle((x, y, x + 127, y + 127), "lightgrey", "black")
        draw.text((x + 64, y + 64), f"{'ABCDEFGH'[cell % 8]}{cell // 8 + 1}", "black", FONT, "mm")
    image.save(buffer, "PNG")
    return "png", buffer.getvalue()


def cost(make):
    """In milliseconds of CPU, and bytes."""
    start = time.process_time()
    _, data = make()
    return (time.process_time() - start) * 1000, len(data)


def everything():
    found = {}
    for panel in installed_panels().values():
        found |= gathered(panel, largest_match(panel), HARD)
    if unseen := [title(kind) for kind in kinds() if kind not in found]:
        raise click.ClickException(f"No match showed {', '.join(unseen)}.")
    return found


def spaced(items, most):
    return items if len(items) <= most else [items[round(at * (len(items) - 1) / (most - 1))] for at in range(most)]


def time_boards(kind, pictures):
    """No picture is drawn twice, except that the first is drawn with no stencils kept and then again."""
    stencils.STENCILS.clear()
    cold, _ = cost(pictures[0].file)
    plain, own, sizes = [], [], []
    for picture in spaced(pictures, 3 * SAMPLE):
        plain.append(cost(plain_grid)[0])
        taken, size = cost(picture.file)
        own.append(taken)
        sizes.append(size)
    third, baseline = -(-len(own) // 3), statistics.median(plain)
    middle = (len(own) - third) // 2
    stages = [statistics.median(part) for part in (own[:third], own[middle : middle + third], own[-third:])]
    ratio = max(stages) / baseline
    times = "".join(f"{taken:7.1f}" for taken in (*stages, cold, baseline))
    click.echo(f"{title(kind):42}{len(own):3}{times}{ratio:7.2f}{max(sizes) / 1000:6.0f}")
    return ratio <= 1 and max(sizes) < MOST_BYTES


def time_a_mixture(found):
    """As on a busy server, where every game's boards share the stencils that are kept."""
    pictures = Dice("mixture").shuffled(picture for alike in found.values() for picture in spaced(alike, 12))
    own, plain = zip(*((cost(picture.file)[0], cost(plain_grid)[0]) for picture in pictures), strict=True)
    click.echo(f"{len(own)} boards of all kinds, shuffled, with {stencils.STENCILS.currsize / 1e6:.1f} MB of stencils:")
    for name, times in (("boards", own), ("grid", plain)):
        slow = statistics.quantiles(times, n=20)[-1]
        click.echo(f"  {name}: mean {statistics.mean(times):.1f} ms, 95th percentile {slow:.1f} ms")


@click.group(help=__doc__, invoke_without_command=True)
@click.pass_context
def main(context):
    if context.invoked_subcommand:
        return
    found = everything()
    films = {kind: found.pop(kind) for kind in list(found) if issubclass(kind, Film)}
    click.echo(
        f"A process's first board, which also builds the palette: {cost(next(iter(found.values()))[0].file)[0]:.0f} ms"
    )
    click.echo(f"{'ms of CPU; ratio of the slowest stage':42}  n  early middle   late   cold   grid  ratio    KB")
    missed = [title(kind) for kind, pictures in found.items() if not time_boards(kind, pictures)]
    time_a_mixture(found)
    for kind, pictures in films.items():
        times, sizes = zip(*(cost(film.file) for film in spaced(pictures, 3)), strict=True)
        click.echo(f"{title(kind)}: up to {max(times):.0f} ms and {max(sizes) / 1000:.0f} KB")
    if missed:
        raise click.ClickException(f"Slower than the grid, or over 100 KB: {', '.join(missed)}.")


@main.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--grey", is_flag=True, help="To check that no meaning rests on colour.")
def sheet(path, grey):
    """Writes a middle and a last picture of every kind, at a phone's width and with awkward names.

    Fails if words overlap, or run off a picture.
    """
    pictures = [picture for alike in everything().values() for picture in spaced(alike, 3)[-2:]]
    contact_sheet(pictures, 8).convert("L" if grey else "RGB").save(path)
    if found := [f"{title(type(picture))}: {fault}" for picture in pictures for fault in faults(picture)]:
        raise click.ClickException("\n".join(found))


@main.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path), default="docs/images/boards.png")
def readme(path):
    """Writes the README's picture of the games."""
    showcase().save(path, optimize=True)


def contact_sheet(pictures, columns, width=400, gap=16):
    """Each picture goes under the shortest column."""
    heights, placed = [gap] * columns, []
    for picture in pictures:
        image = Image.open(BytesIO(picture.draw().png())).convert("RGB")
        image = image.resize((width, image.height * width // image.width), Image.Resampling.LANCZOS)
        column = heights.index(min(heights))
        placed.append((image, (gap + column * (width + gap), heights[column])))
        heights[column] += image.height + gap
    page = Image.new("RGB", (gap + columns * (width + gap), max(heights)), "#313338")
    for image, at in placed:
        page.paste(image, at)
    return page


if __name__ == "__main__":
    main()
