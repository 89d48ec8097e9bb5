"""The parts of a question on a joint table, each with its working and its mistakes."""

from dataclasses import replace
from fractions import Fraction

from quizgen.engine.factor import Assignment
from quizgen.engine.propositions import And, Is, Not, Or, Proposition, chance, holds
from quizgen.model.answers import Number, Numbers
from quizgen.model.blocks import Blocks, Equation, Text, para, text
from quizgen.model.expressions import (
    ALPHA,
    Expr,
    Known,
    Symbol,
    equal,
    prob,
    total,
    vector,
    walk,
)
from quizgen.model.question import Mistake, Part
from quizgen.model.showing import result_forms
from quizgen.questions.probability._tables import Joint
from quizgen.questions.working.equations import derive, shares

ROW_SUM = Mistake(
    "row-taken-to-sum-to-one", "In a joint table the whole table sums to 1, not each row."
)
ONE_CELL = Mistake(
    "one-cell-for-marginal", "This is a single entry. Add every entry in which the event holds."
)
OVERLAP = Mistake(
    "overlap-counted-twice", "The entries in which both events hold must be counted only once."
)
AND_FOR_OR = Mistake(
    "and-for-or",
    "This counts only the entries in which both events hold, but either one is enough.",
)
NEGATION = Mistake(
    "negation-missed", "A negated event holds in the entries where the event itself does not."
)
JOINT = Mistake(
    "joint-for-conditional",
    "This is the joint probability. Divide it by the probability of what is given.",
)
WRONG_MARGINAL = Mistake(
    "wrong-marginal-below",
    "Divide by the probability of what is given, not by that of the event asked about.",
)
UPSIDE_DOWN = Mistake(
    "alpha-upside-down", "This is the sum of the entries. The constant is one over that sum."
)
NOT_NORMALISED = Mistake(
    "not-normalised", "These are joint probabilities. Scale them so that they sum to 1."
)
SIZES_ADDED = Mistake(
    "sizes-added", "A table has an entry for each combination of states, so the sizes multiply."
)
LONGEST_IN_SYMBOLS = 4


class Reading:
    """Sets the parts in turn, so that each can build on what an earlier one has found."""

    def __init__(self, joint: Joint) -> None:
        self.joint = joint
        self.parts: list[Part] = []
        self._cells = [(world, Known(joint.p(world), p)) for world, p in joint.table.rows()]
        self._found: dict[Proposition, Known] = {}

    def _add(self, part: Part) -> Part:
        if repeats := sum(each.name.split(" ")[0] == part.name for each in self.parts):
            part = replace(part, name=f"{part.name} {repeats + 1}")
        if part.formula and not any(type(n) is Known and n.part for n in walk(part.formula)):
            part = replace(part, formula=None)
        self.parts.append(part)
        return part

    def _cells_of(self, event: Proposition) -> list[Known]:
        return [cell for world, cell in self._cells if holds(event, world)]

    def _sum(self, event: Proposition) -> tuple[Expr, Known, Blocks]:
        """An event's probability as a formula and as a quantity, with any working still needed."""
        if known := self._found.get(event):
            return known, known, ()
        cells = self._cells_of(event)
        known = Known(self.joint.term(event), chance(self.joint.table, event))
        line = derive(known.label, total(cells), known.value, 1 < len(cells) <= LONGEST_IN_SYMBOLS)
        return total(cells), known, (line,)

    def _asking(self, event: Proposition, given: Proposition | None = None) -> Text:
        words, known = self.joint.words(event), given and self.joint.words(given)
        if words and not given:
            return text("Find the probability that ", words, ".")
        if words and known:
            return text("Given that ", known, ", what is the probability that ", words, "?")
        return text("Find ", self.joint.term(event, given), ".")

    def missing(self, world: Assignment) -> None:
        at = [each for each, _ in self._cells].index(dict(world))
        cell = self._cells[at][1]
        others = [each for _, each in self._cells if each is not cell]
        width = len(self.joint.table.variables[-1].states)
        row = self._cells[at - at % width :][:width]
        part = Part(
            name="missing",
            prompt=text("Find the missing entry, ", cell.label, "."),
            marks=1,
            answer=Number(cell.value),
            idea=text("The table covers every possible case exactly once."),
            working=(
                para("The entries of a joint table sum to 1."),
                derive(cell.label, 1 - total(others), cell.value, symbolic=False),
            ),
            mistakes=(ROW_SUM.giving(1 + cell.value - sum(each.value for _, each in row)),),
        )
        self._cells[at] = self._cells[at][0], self._add(part).known(cell.label)

    def event(self, event: Proposition) -> None:
        formula, known, working = self._sum(event)
        cells, plain = self._cells_of(event), isinstance(event, Is)
        mistakes = [ONE_CELL.giving(cells[0].value)] if plain and cells[1:] else []
        advice = "Add the entries in which the event holds, counting each of them once."
        if plain:
            advice = "Sum out the rest: add every entry in which the event holds."
        part = Part(
            name="marginal" if plain else "proposition",
            prompt=self._asking(event),
            marks=1 if plain else 2,
            answer=Number(known.value),
            idea=text("Go through the table and mark each entry in which this is true."),
            working=(para(advice), *(working or [derive(known.label, known, known.value)])),
            formula=formula,
            mistakes=(*mistakes, *self._slips(event)),
        )
        self._found[event] = self._add(part).known(known.label)

    def _slips(self, event: Proposition) -> list[Mistake]:
        """Misreadings of the first `or` and the first `not`, at the top or within an `and`."""
        table, slips = self.joint.table, []
        factors = event.operands if isinstance(event, And) else (event,)
        for at, factor in enumerate(factors):
            rest = factors[:at] + factors[at + 1 :]
            if isinstance(factor, Or) and (both := chance(table, And(factor.operands + rest))):
                separately = sum(chance(table, And((each, *rest))) for each in factor.operands)
                slips += [OVERLAP.giving(separately), AND_FOR_OR.giving(both)]
            elif isinstance(factor, Not):
                slips.append(NEGATION.giving(chance(table, And((factor.operand, *rest)))))
        return list({slip.id: slip for slip in reversed(slips)}.values())[::-1]

    def conditional(self, event: Proposition, given: Proposition) -> None:
        value = chance(self.joint.table, event, given)
        both = _conjunction(event, given)
        top_formula, top, top_working = self._sum(both)
        bottom_formula, bottom, bottom_working = self._sum(given)
        mistakes = [JOINT.giving(top.value)]
        if other := chance(self.joint.table, event):
            mistakes.append(WRONG_MARGINAL.giving(top.value / other))
        part = Part(
            name="conditional",
            prompt=self._asking(event, given),
            marks=2,
            answer=Number(value),
            idea=text("Only the entries that agree with what is given are still possible."),
            working=(
                para("Of the probability of what is given, find the share in which both hold."),
                *top_working,
                *bottom_working,
                derive(self.joint.term(event, given), top / bottom, value),
            ),
            formula=top_formula / bottom_formula,
            mistakes=tuple(mistakes),
        )
        self._add(part)

    def distribution(self, name: str, given: Proposition | None) -> None:
        joint = self.joint
        events = [Is(name, state) for state in joint.states(name)]
        sums = [self._sum(_conjunction(each, given) if given else each) for each in events]
        formulas, scores = vector(each[0] for each in sums), [each[1] for each in sums]
        lines = tuple(line for each in sums for line in each[2])
        values = tuple(chance(joint.table, each, given) for each in events)
        answer = Numbers(values, tuple(joint.term(e, given) for e in events), sums_to_one=True)
        label = prob(Symbol(name), given=joint.term(events[0], given).given)
        if not given:
            part = Part(
                name="distribution",
                prompt=text("Find the marginal distribution ", label, "."),
                marks=2,
                answer=answer,
                idea=text("Take each state in turn, and sum out the rest."),
                working=(para("For each state, add every entry that agrees with it."), *lines),
                formula=formulas,
            )
            self._add(part)
            return
        unscaled = prob(Symbol(name), *label.given)
        alpha = self._alpha(equal(label, ALPHA * unscaled), given, formulas.items, scores, lines)
        forms = [result_forms(each) for each in values]
        exact, near = vector(each[0] for each in forms), vector(each[-1] for each in forms)
        scaled = alpha * vector(each.value for each in scores)
        part = Part(
            name="posterior",
            prompt=text("Hence find the distribution ", label, "."),
            marks=2,
            answer=answer,
            idea=text("The same constant scales every entry."),
            working=(
                para("Multiply each joint probability by ", ALPHA, ", so that they sum to 1."),
                Equation((label, scaled, exact, *([near] if near != exact else []))),
            ),
            # From the entries, not from α: a wrong α leaves nothing that sums to 1.
            formula=shares(formulas.items),
            mistakes=(NOT_NORMALISED.giving(tuple(each.value for each in scores)),),
        )
        self._add(part)

    def _alpha(
        self,
        definition: Expr,
        given: Proposition,
        formulas: tuple[Expr, ...],
        scores: list[Known],
        lines: Blocks,
    ) -> Known:
        evidence, words = chance(self.joint.table, given), self.joint.words(given)
        scene = text("Suppose you learn only that ", words, ". ") if words else ()
        part = Part(
            name="alpha",
            prompt=text(scene, "Find the normalising constant ", ALPHA, " in ", definition, "."),
            marks=1,
            answer=Number(Fraction(1) / evidence, "ratio"),
            idea=text("Collect the entries that agree with the evidence. What must they sum to?"),
            working=(
                para("Find the joint probability of each state with the evidence."),
                *lines,
                para("The constant must scale these so that they sum to 1."),
                derive(ALPHA, 1 / total(scores), 1 / evidence, symbolic=False),
            ),
            formula=1 / self._found.get(given, total(formulas)),
            mistakes=(UPSIDE_DOWN.giving(evidence),),
        )
        return self._add(part).known(ALPHA)


def _conjunction(event: Proposition, given: Proposition) -> And:
    sides = [side.operands if isinstance(side, And) else (side,) for side in (event, given)]
    return And(sides[0] + sides[1])
