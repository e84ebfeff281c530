"""A game search in a lane."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from engine.problems.family import Family
from engine.problems.games.table import Column
from engine.recording.games.recording import GameRecording, Knowledge, Moment
from engine.recording.games.story import beats
from engine.recording.layout import Layout
from engine.recording.phases import Phase
from engine.search.games.search import GameSearch
from engine.search.log import NEVER
from engine.search.plan import Plan
from engine.search.pseudocode import Part
from engine.session.families import new_search, recording_of
from engine.session.frames import CURRENT, OPEN, PRUNED, SUPERSEDED, Frame, Request, make_frame


@dataclass(frozen=True, eq=False, kw_only=True)
class GameFrame(Frame):
    recording: GameRecording
    moment: Moment
    focus: int  # The node at which the step, or its present part, happens.

    @property
    def current(self) -> int:
        return self.focus

    def knowledge(self, row: int) -> Knowledge | None:
        return self.recording.knowledge(row, self.moment)

    def marks(self, rows: Column) -> Column:
        """What is pruned is grey."""
        marks, cuts = super().marks(rows), self.recording.scores["cut"][rows]
        marks[marks == PRUNED] = SUPERSEDED
        marks[(cuts != NEVER) & (cuts >= self.moment.cuts)] = OPEN
        return np.where((rows == self.focus) & (not self.whole), CURRENT, marks)


@new_search.register(Family.GAME)
def _new_search(plan: Plan, limit: int | None, memory: int | None = None, *_unused: object) -> GameSearch:
    return GameSearch(plan, limit, memory)


recording_of.register(Family.GAME)(GameRecording.of_game)


@make_frame.register(Family.GAME)
def _make_frame(request: Request, earlier: Frame | None, layouts: Sequence[Layout] = ()) -> GameFrame:
    recording, step = request.recording, request.step
    assert isinstance(recording, GameRecording)
    plain = make_frame.for_states(request._replace(fine=None, explains=False, ghosts=False), earlier, layouts)
    parts = list(beats(recording, step)) if request.explains and not request.rushing else []
    facts = {field.name: getattr(plain, field.name) for field in fields(plain)}
    facts.update(
        phases=[Phase(beat.part, plain.rows, 0, beat.sentence) for beat in parts],
        moment=recording.moment(step),
        focus=plain.current,
    )
    if (fine := request.phase_among(len(parts))) is not None:
        part, moment, row, sentence = parts[fine]
        facts.update(fine=fine, story=sentence, moment=moment, focus=row, current_path=recording.path(row))
        if fine < len(parts) - 1:
            facts.update(whole=False, best_paths=[])
        if part is Part.TAKE:  # Its children are yet to be made.
            rows = recording.rows_at(step - 1)
            facts.update(rows=rows, hidden=plain.hidden + plain.layout.folds.hidden_between(plain.rows, rows))
            if plain.selected >= rows:
                facts.update(selected_path=plain.selected_path[:0])
    return GameFrame(**facts)
