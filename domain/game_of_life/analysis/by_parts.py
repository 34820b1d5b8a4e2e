"""Identifying a figure by what its parts do, for when the whole never repeats."""

from dataclasses import replace
from math import lcm

from domain.game_of_life.analysis.identity import Counted, Identity, Kind
from domain.game_of_life.analysis.objects.census import census_of
from domain.game_of_life.analysis.objects.figures import name_of, velocities_of
from domain.game_of_life.analysis.objects.growth import Emitter, emitter_of
from domain.game_of_life.analysis.objects.outcome import Growing, Outcome, Settled
from domain.game_of_life.engines.sparse.tracker import NoRoom
from domain.game_of_life.rules.rule import Rule


def identity_by_parts(outcome: Outcome, rule: Rule) -> Identity:
    if isinstance(outcome, Settled):
        return _of_settled(outcome, rule)
    if isinstance(outcome, Growing):
        return _of_growing(outcome, rule)
    tried, is_growing, _ = outcome
    return Identity("unknown", generations_tried=tried, is_growing=is_growing)


def objects_if_several(outcome: Outcome, rule: Rule) -> tuple[Counted, ...]:
    if not isinstance(outcome, Settled) or len(outcome.figures) < 2:
        return ()
    found = census_of(outcome, rule).objects
    return tuple(Counted(each.apgcode, each.name, each.count) for each in found)


def _of_settled(settled: Settled, rule: Rule) -> Identity:
    if not settled.figures:
        return Identity("dies", settled.settles_at)
    period = lcm(*{figure.period for figure in settled.figures})
    shifts = {(int(dx * period), int(dy * period)) for dx, dy in velocities_of(settled.figures)}
    if len(shifts) > 1:
        return Identity(
            "ash", settled.settles_at, period, objects=objects_if_several(settled, rule)
        )
    [shift] = shifts
    kind: Kind = "spaceship" if any(shift) else "oscillator" if period > 1 else "still-life"
    return Identity(kind, settled.settles_at, period, shift)


def _of_growing(growing: Growing, rule: Rule) -> Identity:
    growth, run = growing
    try:
        emitter = emitter_of(run, growth.period)
    except NoRoom:
        emitter = None
    known = Identity("unknown", growth.starts_at, growth.period, None, growth.apgcode)
    if not emitter:
        return replace(known, generations_tried=run.generation, is_growing=True)
    return replace(
        known,
        kind=_kind_of(emitter),
        period=emitter.period,
        displacement=emitter.displacement,
        name=name_of(growth.apgcode, rule),
        is_growing=True,
        objects=tuple(Counted(code, name_of(code, rule), n) for code, n in emitter.emits.items()),
    )


def _kind_of(emitter: Emitter) -> Kind:
    if not any(emitter.displacement):
        return "gun"
    return "rake" if all(code.startswith("xq") for code in emitter.emits) else "puffer"
