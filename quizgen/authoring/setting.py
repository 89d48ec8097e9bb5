"""A network with its numbers and its words: how questions speak of variables and tables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from quizgen.authoring.structures import Structure
from quizgen.engine.factor import Assignment
from quizgen.engine.graph import Graph
from quizgen.engine.network import Network
from quizgen.model.answers import BOOLEAN, Conditional, Slot
from quizgen.model.blocks import Text, listed
from quizgen.model.expressions import Event, Expr, Known, P, Symbol, Term, Word
from quizgen.model.scenario import Scenario, StoryVariable


@dataclass(frozen=True, slots=True)
class Setting:
    structure: Structure
    network: Network
    is_tutors: bool = field(default=False, kw_only=True)
    """Whether the tutor supplied the network, so that drawing again would not change it."""

    @property
    def graph(self) -> Graph:
        return self.structure.graph

    @property
    def story(self) -> str | None:
        return self.structure.scenario.id or None

    def pinned(self) -> Scenario:
        """The network with its drawn tables, as plain data that a frozen paper can hold."""
        variables = [
            StoryVariable(
                name=name,
                states=self.states(name),
                parents=self.graph.parents[name],
                rows=tuple(tuple((p, p) for p in row[:-1]) for row in self.network.tables[name]),
            )
            for name in self.structure.variables
        ]
        return Scenario(id="", variables=tuple(variables))

    def titled(self, topic: str) -> str:
        """A question's title: the story's, or else the topic."""
        return self.structure.scenario.title or topic

    def states(self, name: str) -> tuple[str, ...]:
        return self.structure.variables[name].states

    def other_state(self, name: str, state: str) -> str:
        return next(each for each in self.states(name) if each != state)

    def slots(self, names: Iterable[str]) -> tuple[Slot, ...]:
        return tuple(Slot(name, self.states(name)) for name in names)

    def event(self, name: str, state: str = "true") -> Event:
        return Event(name, state, self.structure.variables[name].states == BOOLEAN)

    def events(self, assignment: Assignment) -> tuple[Expr, ...]:
        return tuple([self.event(name, state) for name, state in assignment.items()])

    def cell(self, name: str, state: str) -> Expr:
        """A state as a table shows it, under its variable's name."""
        return self.event(name, state) if self.structure.is_boolean(name) else Word(state)

    def atoms(self, names: Iterable[str], fixed: Assignment) -> list[Expr]:
        """Each variable as an event if it is fixed, and otherwise by its name."""
        return [self.event(n, fixed[n]) if n in fixed else Symbol(n) for n in names]

    def p(self, of: Assignment | str, given: Assignment | None = None) -> Term:
        """P(of | given), where a name in place of an assignment stands for its distribution."""
        subject = (Symbol(of),) if isinstance(of, str) else self.events(of)
        return Term(P, subject, self.events(given) if given else ())

    def term(self, name: str, fixed: Assignment) -> Term:
        """P(variable | parents), with whichever of them are fixed."""
        atoms = self.atoms((name, *self.structure.graph.parents[name]), fixed)
        return Term(P, (atoms[0],), tuple(atoms[1:]))

    def conditionals(self, names: Iterable[str], fixed: Assignment) -> tuple[Conditional, ...]:
        """The same terms, as a symbolic answer holds them."""
        return tuple(
            Conditional(
                ((name, fixed.get(name)),),
                tuple((parent, fixed.get(parent)) for parent in self.graph.parents[name]),
            )
            for name in names
        )

    def entry(self, name: str, assignment: Assignment) -> Known:
        """The entry of a variable's table at an assignment."""
        return Known(self.term(name, assignment), self.network.entry(name, assignment))

    def known(self, value: Fraction, of: Assignment, given: Assignment | None = None) -> Known:
        return Known(self.p(of, given), value)

    def clause(self, name: str, state: str = "true") -> Text:
        """Words to follow "that" or "if": the story's, or else the event in symbols."""
        variable = self.structure.variables[name]
        if variable.clauses:
            return (variable.clauses[variable.states.index(state)],)
        return (Event(name, state),)

    def clauses(self, assignment: Mapping[str, str]) -> Text:
        return listed([self.clause(name, state) for name, state in assignment.items()])
