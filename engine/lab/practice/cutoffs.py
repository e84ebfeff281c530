"""A person finds the cut-offs of alpha-beta in a game tree, one after another."""

import random

from engine.problems.games.tree import GameTree
from engine.problems.problem import Problem
from engine.recording.games.recording import Cut, GameRecording
from engine.recording.games.story import cut_reason
from engine.recording.story import plain
from engine.search.games.search import GameSearch
from engine.search.log import NEVER, NONE
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.words import _

MOST_LEAVES, MOST_LEVELS = 36, 8
_SHAPES = ((3, 2), (2, 3), (2, 4), (3, 3))


def suits(problem: Problem) -> bool:
    """Whether it is a tree that can be seen whole."""
    return (
        isinstance(problem, GameTree)
        and len(problem.leaves) <= MOST_LEAVES
        and len(problem.table.level_starts) - 1 <= MOST_LEVELS
    )


def new_tree(seed: int) -> GameTree:
    """One with at least two cut-offs."""
    chance = random.Random(seed)
    while len(CutQuiz(tree := GameTree.at_random(*chance.choice(_SHAPES), chance)).recording.cuts) < 2:
        pass
    return tree


class CutQuiz:
    """So small a tree is planted whole, and a node's row is its number."""

    def __init__(self, tree: GameTree) -> None:
        self.tree = tree.starting_at(0)
        search = GameSearch(Plan(Spec("alphabeta"), self.tree))
        search.run()
        self.recording = GameRecording.of_game(search)
        self.found = self.mistakes = 0
        self.is_over = False

    @property
    def _next(self) -> Cut | None:
        return self.recording.cut(self.found) if self.found < len(self.recording.cuts) else None

    @property
    def step(self) -> int:
        """How far the search is known to have come."""
        if self.is_over:
            return self.recording.steps
        return self.recording.cut(self.found - 1).step if self.found else 0

    def is_pruned(self, node: int) -> bool:
        return bool(self.recording.scores[node].cut < self.found)

    def is_searched(self, node: int) -> bool:
        return bool(self.recording.node(node).left <= self.step and self.recording.scores[node].cut == NEVER)

    def value_text(self, node: int) -> str:
        """Only of nodes that were finished by the last cut-off found."""
        recording = self.recording
        last = recording.cut(self.found - 1).row if self.found else NONE
        is_done = self.is_over or (
            last != NONE and recording.scores[node].turn <= recording.scores[last].turn
        )
        known = recording.knowledge(node, recording.moment(recording.steps))
        return recording.known_text(known) if is_done and not recording.is_leaf(node) else ""

    def pick(self, node: int) -> tuple[bool, str]:
        """The node at which the cut-off happens is as good an answer as any that it prunes."""
        cut = self._next
        if cut and (node == cut.row or self.recording.scores[node].cut == self.found):
            return True, " ".join((_("Right."), self.reveal()))
        self.mistakes += 1
        return False, self._why_not(node)

    def say_none_is_left(self) -> tuple[bool, str]:
        if self._next:
            self.mistakes += 1
            return False, _("There is another cut-off. Carry α and β down, and look for α ≥ β.")
        return True, " ".join((_("Right."), self.reveal()))

    def reveal(self) -> str:
        if cut := self._next:
            self.found += 1
            return plain(cut_reason(self.recording, cut))
        self.is_over = True
        return _("No cut-off is left. The value for MAX is {value}, from {read} of {leaves} leaves.").format(
            value=self.recording.value_text(float(self.recording.scores[0].value)),
            read=self.recording.leaves(self.recording.steps),
            leaves=len(self.tree.leaves),
        )

    def undo(self) -> None:
        self.found, self.is_over = max(self.found - (not self.is_over), 0), False

    def _why_not(self, node: int) -> str:
        recording, score = self.recording, self.recording.scores[node]
        later = (recording.cut(number).row for number in range(self.found, len(recording.cuts)))
        if self.is_pruned(node):
            message = _("That node has already been pruned.")
        elif score.cut != NEVER or node in later:
            message = _("Not yet: another cut-off comes before the search gets there.")
        elif node == 0:
            message = _("Nothing is cut off at the root, where β is still ∞.")
        elif node == recording.scores[recording.parent(node)].first:
            message = _(
                "It is the first child of {parent}, and a first child is searched whenever its parent is."
            )
        else:
            message = _("It must be searched: at {parent}, α = {alpha} is still below β = {beta}.")
        alpha, beta = (
            recording.value_text(float(end)) if score.cut == NEVER else ""
            for end in (score.alpha, score.beta)
        )
        return message.format(parent=recording.name(max(recording.parent(node), 0)), alpha=alpha, beta=beta)
