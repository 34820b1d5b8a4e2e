"""The words that the families of rules share."""

from collections.abc import Collection, Sequence

from domain.words import counted


def _either(choices: Sequence[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def births_and_survivals(births: Sequence[str], survivals: Sequence[str], more: str = "") -> str:
    neighbours = "neighbour" if [*births] == ["1"] else "neighbours"
    born = f"is born with {_either(births)} {neighbours}{more}" if births else "is never born"
    survives = f"survives with {_either(survivals)}" if survivals else "never survives"
    return f"A cell {born}, and {survives}."


def fate_by_count(count: int, was_alive: bool, lives: bool, survivals: Collection[int]) -> str:
    """Say what becomes of a cell. `survivals` are the counts with which one can survive at all."""
    if not was_alive:
        return "is born" if lives else "stays empty"
    if lives:
        return "survives"
    if count < min(survivals, default=0):
        return "dies of loneliness"
    return "dies of overcrowding" if count > max(survivals, default=count) else "dies"


def fading(states: int) -> str:
    lapse = counted(states - 2, "generation")
    return f"One that dies then fades for {lapse}, and meanwhile counts as no neighbour."


def fate_of_fading(state: int, states: int) -> str:
    left = states - state
    return "fading: empty next" if left == 1 else f"fading: empty in {left:,} generations"


def names_of_fading(states: int) -> tuple[str, ...]:
    return ("empty", "alive", *["fading"] * (states - 2))
