"""What `list` prints."""

from engine.problems.examples import EXAMPLES
from engine.search.conventions import CONVENTIONS
from engine.search.families import NAMES, namesakes
from engine.search.options import OPTIONS
from engine.words import _


def catalogue() -> str:
    problems = [example.build() for example in EXAMPLES.values()]
    tiles = next(problem for problem in problems if problem.kind == "tiles")
    heuristics: dict[str, dict[str, None]] = {}  # Some are offered only for some problems of a kind.
    for problem in problems:
        heuristics.setdefault(problem.kind, {}).update(dict.fromkeys(h.name for h in problem.heuristics))
    sections = {
        _("Examples"): [(name, _(example.title)) for name, example in EXAMPLES.items()],
        _("Searches"): [
            (
                name,
                _("{summary} Options: {keys}.").format(
                    summary=_(recipe.summary), keys=", ".join(recipe.defaults)
                ),
            )
            for name in NAMES
            for recipe in namesakes(name)[:1]
        ],
        _("Conventions, as in dfs:rules=winston"): [
            (name, _(course.summary)) for name, course in CONVENTIONS.items()
        ],
        _("Options, as in astar:h=misplaced,ties=newest"): [
            (
                key,
                f"{_(option.label)}: {_(option.usage) if option.usage else ', '.join(option.choices(tiles))}",
            )
            for key, option in OPTIONS.items()
        ],
        _("Heuristics"): [(kind, ", ".join(names)) for kind, names in heuristics.items()],
    }
    return "\n\n".join(
        "\n".join([title, *(f"  {name:<16}{text}" for name, text in rows)])
        for title, rows in sections.items()
    )
