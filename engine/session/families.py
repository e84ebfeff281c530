"""Starts a search of any family, and takes its recording."""

from engine.problems.family import by_family
from engine.recording.recording import Recording
from engine.search.plan import Plan
from engine.search.search import Search


@by_family
def new_search(
    plan: Plan,
    limit: int | None,
    memory: int | None = None,
    exhaustive: bool = False,
    spare: Search | None = None,
) -> Search:
    return Search(plan, limit, memory, exhaustive, spare)


@by_family
def recording_of(search: Search) -> Recording:
    return Recording.of(search)
