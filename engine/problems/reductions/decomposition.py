"""An AND/OR graph that is written as rules, each of which rewrites one symbol to several."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

from engine.problems.classics.tuples import in_field
from engine.problems.graphs.graph import amount_text
from engine.problems.lines import LineError
from engine.problems.problem import Parameter
from engine.problems.productions.rule_text import numbered_lines
from engine.problems.reductions.and_or import AndOrGraph
from engine.problems.reductions.rule_text import Rulebook
from engine.words import InputError, _, ngettext

MAX_EDITABLE_RULES = 2000


@dataclass(frozen=True)
class Decomposition(AndOrGraph):
    kind: ClassVar[str] = "decomposition"

    @property
    def title(self) -> str:
        count = len(self.network.connectors)
        return ngettext("{count:,} reduction rule", "{count:,} reduction rules", count).format(count=count)

    def rules_text(self) -> str:
        graph, lines = self.network.graph, []
        for numbers in graph.connectors:
            edges = [graph.edges[number] for number in numbers]
            cost = sum((edge.cost for edge in edges[1:]), edges[0].cost)
            price = "" if cost == len(edges) else f" : {amount_text(cost)}"
            lines.append(f"{edges[0].source} -> ({', '.join(edge.target for edge in edges)}){price}")
        return "\n".join(lines)

    def estimates(self) -> list[str]:
        return [
            f"{name} = {amount_text(node.h)}" for name, node in self.network.graph.nodes.items() if node.h
        ]

    def parameters(self) -> list[Parameter]:
        if len(self.network.connectors) > MAX_EDITABLE_RULES:
            return super().parameters()
        note = _("One on each line. A rule with k parts costs k, unless it ends with a cost, as in “: 5”.")
        return [
            *super().parameters(),
            Parameter("primitive", _("Primitive problems"), ", ".join(self.primitive_names)),
            Parameter("rules", _("Rules"), self.rules_text(), note, has_lines=True),
            Parameter("h", _("Estimates"), ", ".join(self.estimates()), _("Optional, as in “B = 2, C = 4”.")),
        ]

    def with_parameters(self, texts: Mapping[str, str]) -> Self:
        if "rules" not in texts:
            return super().with_parameters(texts)
        with in_field(_("Rules")):
            try:
                book = Rulebook(
                    list(numbered_lines(texts["rules"])), list(numbered_lines(texts["primitive"]))
                )
            except LineError as error:
                raise InputError(_("line {line}: {message}").format(line=error.line, message=error)) from None
        with in_field(_("Estimates")):
            book.estimate(texts["h"].strip())
        with in_field(_("Start")):
            return self.of(book.graph(), texts["start"].strip() or None, book.primitives)
