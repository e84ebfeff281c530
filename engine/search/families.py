"""The searches of each family. A name such as bfs or best may stand for one in each."""

from engine.problems.family import Family
from engine.problems.problem import Problem
from engine.search import policy
from engine.search.games.recipes import RECIPES as GAME_RECIPES
from engine.search.recipes import RECIPES, Recipe
from engine.search.reductions.recipes import RECIPES as REDUCTION_RECIPES

FAMILY_RECIPES = {Family.STATES: RECIPES, Family.REDUCTION: REDUCTION_RECIPES, Family.GAME: GAME_RECIPES}
NAMES = list(dict.fromkeys(name for recipes in FAMILY_RECIPES.values() for name in recipes))


def namesakes(name: str) -> list[Recipe]:
    return [recipes[name] for recipes in FAMILY_RECIPES.values() if name in recipes]


def recipe_for(name: str, problem: Problem) -> Recipe | None:
    """None where that search does not suit the problem."""
    recipe = FAMILY_RECIPES[problem.family].get(name)
    if recipe and recipe.strategy == policy.MEET and not (problem.goal_states or problem.obstacle()):
        return None
    return recipe


def suitable(problem: Problem) -> list[Recipe]:
    return [recipe for name in FAMILY_RECIPES[problem.family] if (recipe := recipe_for(name, problem))]
