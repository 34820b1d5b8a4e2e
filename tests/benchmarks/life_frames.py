"""The CPU time of a step and its frame, for large patterns seen whole on a 1440x700 canvas.

A frame may take 16 ms at 60 frames a second. `browser` counts the frames that are really shown.
To compare with another checkout, copy this file into it.
"""

from pathlib import Path

from domain.game_of_life import Rect, load
from domain.game_of_life.pictures import whole_window
from tests.benchmarks.measure import cpu_seconds, report
from webapp.worlds.life.pictures import LifeView
from webapp.worlds.life.world import LifeWorld

PATTERNS = Path("/usr/share/golly/Patterns")
MACHINES = {
    "The metapixel galaxy": PATTERNS / "HashLife/metapixel-galaxy.mc.gz",
    "The Turing machine": PATTERNS / "Life/Signal-Circuitry/Turing-Machine-3-state.rle",
}
CANVAS = 1440, 700
FRAMES = 30


def ignore(fraction):
    pass


def play(title, world, **options):
    window, shrink = whole_window(world.board, CANVAS)
    view = LifeView(**Rect.grown(window, 8)._asdict(), shrink=shrink, **options)
    steps = pictures = 0
    for _ in range(FRAMES):
        steps += cpu_seconds(lambda: world.advance(1, ignore), 1)[0]
        seconds, picture = cpu_seconds(lambda: world.picture(view), 1)
        pictures += seconds
    report(f"{title}: a step", 1000 * steps / FRAMES, "ms")
    report(f"  its picture, of {len(picture.pixels) // 1000} KB", 1000 * pictures / FRAMES, "ms")


def main():
    LifeWorld.warm_up()
    for title, path in MACHINES.items():
        world = LifeWorld(2**30, load(path))
        world.advance(FRAMES, ignore)
        play(title, world)
        if "ages" in LifeView.model_fields:
            play(f"{title}, by age", world, ages=True)
            world.switch_trails(on=True)
            world.advance(1, ignore)
            play(f"{title}, with trails", world)


if __name__ == "__main__":
    main()
