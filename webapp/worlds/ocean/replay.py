"""An ocean's past, run again by a job: for a CSV of every step, and for clips."""

from typing import NamedTuple, Self

from domain.ocean import Recording, Simulation
from domain.ocean.run.recording import STEPS
from domain.ocean.run.simulation import Snapshot
from domain.ocean.run.table import replayed_table
from domain.ocean.scripting.species_file import SpeciesFile, files_of
from webapp.clips.clip import Clip
from webapp.clips.ocean import OceanFilming
from webapp.jobs.process import JobContext
from webapp.processes.sealed import Sealed
from webapp.worlds.messages import ClipRequest
from webapp.worlds.world import Table


class OceanReplay(NamedTuple):
    snapshot: Sealed[Snapshot]
    end: int  # the chart's last step
    files: tuple[SpeciesFile, ...]  # every version of a species file that the run has used

    @classmethod
    def of(cls, simulation: Simulation, since: int, end: int) -> Self:
        run = Recording(simulation.origin, simulation.seed, end, simulation.log)
        return cls(Sealed(simulation.snapshot().for_replay(since)), end, files_of(run.classes))

    def table(self, context: JobContext) -> Table:
        snapshot = self._opened()
        run = Recording(snapshot.origin, snapshot.origin.seed, self.end, [*snapshot.timeline.log])
        return replayed_table(run, context.on_progress)

    def clip(self, context: JobContext, asked: ClipRequest) -> Clip:
        times = asked.times
        end = max(STEPS.check(asked.last), 1)
        simulation = self.simulation()
        start = min(times[0], simulation.furthest_step)
        simulation.rewind(start, lambda *_: context.on_progress(0))
        filming = OceanFilming(simulation, asked.window)
        for time in times:
            while simulation.step < time:
                context.on_progress((simulation.step - start) / (end - start))
                simulation.advance(min(simulation.batch, time - simulation.step), keep_going=True)
            filming.add_frame(simulation)
        return filming.clip

    def simulation(self) -> Simulation:
        """Make a copy of the run at its present step."""
        return Simulation.from_snapshot(self._opened())

    def _opened(self) -> Snapshot:
        for file in self.files:
            file.register()
        return self.snapshot.open()
