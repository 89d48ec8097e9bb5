"""Bayes' rule: from the probability of a sign given its cause, to the cause given the sign."""

from dataclasses import dataclass, replace
from fractions import Fraction

from quizgen.draw.numbers import probability
from quizgen.draw.redraw import require
from quizgen.draw.stream import Stream
from quizgen.engine.factor import Assignment
from quizgen.engine.inference import infer, joint_with_evidence
from quizgen.model.answers import Number, Numbers
from quizgen.model.blocks import Blocks, para, text
from quizgen.model.evaluation import value_of
from quizgen.model.expressions import Expr, Known, Num, Symbol, Term, total, vector
from quizgen.model.question import Mistake, Part, Question
from quizgen.questions.brief import Brief
from quizgen.questions.catalogue import QuestionType
from quizgen.questions.probability import _signs
from quizgen.questions.probability._signs import Signs
from quizgen.questions.working.equations import derive

LIKELIHOOD = Mistake(
    "likelihood-for-posterior",
    "This is the probability of the evidence given the hypothesis. You need the reverse.",
)
NUMERATOR = Mistake(
    "numerator-only",
    "This is the joint probability. Divide it by the probability of the evidence.",
)
PRIOR = Mistake("prior-for-posterior", "This is the prior: the evidence has not been used.")
BASE_RATE = Mistake(
    "base-rate-ignored",
    "This treats the hypotheses as equally likely at the start. Weight each by its prior.",
)
SPECIFICITY = Mistake(
    "specificity-for-false-positive",
    "Under the other hypothesis, use the probability of the same evidence, not of its opposite.",
)
UNWEIGHTED = Mistake(
    "sum-without-weights",
    "Each conditional probability must be weighted by its prior before adding.",
)
ONE_ROUTE = Mistake(
    "one-route-only", "The evidence can arise under every hypothesis: add a term for each."
)
ASSUMED_INDEPENDENT = Mistake(
    "multiplied-without-independence",
    "Multiplying two unconditional probabilities assumes independence. Use the conditional one.",
)
OLD_TOTAL = Mistake(
    "old-denominator", "A new prior changes the probability of the evidence too: work it out again."
)
FORGOTTEN = Mistake(
    "background-evidence-dropped",
    "This uses the new evidence alone. Start from the posterior that the first evidence gave.",
)


@dataclass(frozen=True, slots=True)
class Params:
    signs: Signs
    state: str
    seen: Assignment
    outright: bool = False
    """Whether the probability of the evidence is stated, in place of the false-positive rate."""
    specificity: bool = False
    """Whether the statement gives the specificity, in place of the false-positive rate."""
    new_prior: Fraction | None = None


def draw(stream: Stream, brief: Brief) -> Params:
    given, level = brief.entry.given, brief.level
    brief = _evidence_as_rate(brief)
    if level == 3 and "evidence" not in given:
        signs = _signs.draw_signs(stream, brief, 2, states=2 if given else 3, variety=3)
    else:
        signs = _signs.draw_signs(stream, brief, 1)
    setting, states = signs.setting, signs.setting.states(signs.cause)
    seen = {name: signs.seen.get(name, setting.states(name)[0]) for name in signs.signs}
    own_numbers = bool(given or brief.entry.network or brief.shared)
    new_prior = brief.probability("new_prior")
    if len(states) > 2 and not signs.state:
        return Params(signs, stream.choice(states), seen)
    if level == 2 and not own_numbers:
        prior = setting.network.tables[signs.cause][0][0]
        new_prior = probability(
            stream, (min(prior + Fraction(1, 5), Fraction(4, 5)), Fraction(9, 10))
        )
        require(new_prior != prior, "the new prior is the old one")
    return Params(
        signs,
        signs.state or states[0],
        seen,
        outright="evidence" in given or (level == 1 and not own_numbers),
        specificity="specificity" in given or (level == 2 and not own_numbers),
        new_prior=new_prior,
    )


def _evidence_as_rate(brief: Brief) -> Brief:
    """A tutor who gives P(evidence) has fixed the false-positive rate, which the network needs."""
    evidence = brief.probability("evidence")
    if evidence is None:
        return brief
    prior, hit = brief.probability("prior"), brief.probability("sensitivity")
    if prior is None or hit is None or len(brief.entry.given) > 3:
        raise brief.error("given.evidence", "'evidence' goes with 'prior' and 'sensitivity' alone.")
    if prior == 1 or not prior * hit <= evidence <= prior * hit + 1 - prior:
        message = (
            "no distribution has this 'evidence' with this prior and sensitivity. Check all three."
        )
        raise brief.error("given.evidence", message)
    given = {
        "prior": prior,
        "sensitivity": hit,
        "false_positive": (evidence - prior * hit) / (1 - prior),
    }
    return replace(brief, entry=replace(brief.entry, given=given))


class _Problem:
    """The quantities of one question, by name."""

    def __init__(self, params: Params) -> None:
        self.params, self.setting, self.cause = params, params.signs.setting, params.signs.cause
        self.sign = params.signs.signs[0]
        self.seen = {self.sign: params.seen[self.sign]}
        self.claim = {self.cause: params.state}
        self.states = self.setting.states(self.cause)
        self.index = self.states.index(params.state)
        self.priors = [self.setting.entry(self.cause, {self.cause: s}) for s in self.states]
        self.likelihoods = self.likelihoods_of(self.sign)
        self.joint = joint_with_evidence(self.setting.network, [self.cause], self.seen)
        self.posterior = self.joint.normalised().values()
        self.evidence = self.setting.p(self.seen)

    def likelihoods_of(self, sign: str) -> list[Known]:
        seen = self.params.seen[sign]
        return [self.setting.entry(sign, {self.cause: s, sign: seen}) for s in self.states]

    def with_opposite_rate(self) -> list[Fraction]:
        """The joint probabilities, had the other state's likelihood been taken from 1."""
        return [
            prior.value * (each.value if i == self.index else 1 - each.value)
            for i, (prior, each) in enumerate(zip(self.priors, self.likelihoods, strict=True))
        ]


def _joint(it: _Problem) -> Part:
    label, prior = it.setting.p({**it.claim, **it.seen}), it.priors[it.index]
    value = it.joint.at(it.claim)
    return Part(
        name="joint",
        prompt=text("Find the probability that ", it.setting.clauses({**it.claim, **it.seen}), "."),
        marks=1,
        answer=Number(value),
        idea=text("The product rule turns a conditional probability into a joint one."),
        working=(
            para("By the product rule,"),
            derive(label, it.likelihoods[it.index] * prior, value),
        ),
        mistakes=(ASSUMED_INDEPENDENT.giving(prior.value * it.joint.total()),),
    )


def _evidence(it: _Problem) -> Part:
    formula = total(each * prior for each, prior in zip(it.likelihoods, it.priors, strict=True))
    working: Blocks = ()
    if it.params.specificity:
        other = {it.cause: it.states[1], it.sign: it.setting.states(it.sign)[1]}
        rate = it.likelihoods[1]
        if it.seen[it.sign] != other[it.sign]:
            working = (derive(rate.label, 1 - it.setting.entry(it.sign, other), rate.value),)
    mistakes = [
        ONE_ROUTE.giving(it.joint.at(it.claim)),
        UNWEIGHTED.giving(sum(each.value for each in it.likelihoods)),
    ]
    if len(it.states) == 2:
        mistakes.append(SPECIFICITY.giving(sum(it.with_opposite_rate())))
    return Part(
        name="evidence",
        prompt=text("Find the probability that ", it.setting.clauses(it.seen), "."),
        marks=2,
        answer=Number(it.joint.total()),
        idea=text("This can happen under each state of ", Symbol(it.cause), ". Add up the ways."),
        working=(
            *working,
            para("By the law of total probability, summing over ", Symbol(it.cause), ","),
            derive(it.evidence, formula, it.joint.total()),
        ),
        mistakes=tuple(mistakes),
    )


def _posterior(it: _Problem, earlier: Part) -> Part:
    prior, likelihood, value = it.priors[it.index], it.likelihoods[it.index], it.posterior[it.index]
    mistakes = [
        LIKELIHOOD.giving(likelihood.value),
        NUMERATOR.giving(it.joint.at(it.claim)),
        PRIOR.giving(prior.value),
    ]
    if it.params.outright:
        joint = earlier.known(it.setting.p({**it.claim, **it.seen}))
        formula = joint / Known(it.evidence, it.joint.total())
    else:
        formula = likelihood * prior / earlier.known(it.evidence)
        mistakes.append(BASE_RATE.giving(likelihood.value / sum(e.value for e in it.likelihoods)))
        if whole := sum(it.with_opposite_rate()):
            mistakes.append(SPECIFICITY.giving(it.joint.at(it.claim) / whole))
    moved = "raises the probability from" if value > prior.value else "lowers the probability from"
    if value == prior.value:
        moved = "leaves the probability at"
    return Part(
        name="posterior",
        prompt=text(
            *("Given that ", it.setting.clauses(it.seen), ", what is the probability that "),
            *(it.setting.clauses(it.claim), "?"),
        ),
        marks=2,
        answer=Number(value),
        idea=text("Use Bayes' rule: of all the ways to get this evidence, what share is this one?"),
        working=(
            para("By Bayes' rule,"),
            derive(it.setting.p(it.claim, it.seen), formula, value),
            para(
                f"The evidence {moved} its prior of ",
                *(
                    Num(prior.value),
                    ". The result is not to be confused with ",
                    likelihood.label,
                    ".",
                ),
            ),
        ),
        formula=formula,
        mistakes=tuple(mistakes),
    )


def _distribution(it: _Problem, evidence: Part) -> Part:
    labels = tuple(it.setting.p({it.cause: state}, it.seen) for state in it.states)
    pairs = zip(it.likelihoods, it.priors, strict=True)
    formulas = [each * prior / evidence.known(it.evidence) for each, prior in pairs]
    likelihoods = tuple(each.value for each in it.likelihoods)
    return Part(
        name="posterior",
        prompt=text(
            *("You learn that ", it.setting.clauses(it.seen), ". Find the posterior distribution "),
            *(it.setting.p(it.cause, it.seen), "."),
        ),
        marks=3,
        answer=Numbers(it.posterior, labels, sums_to_one=True),
        idea=text("Apply Bayes' rule to each hypothesis. They share one denominator."),
        working=(para("By Bayes' rule,"), *map(derive, labels, formulas, it.posterior)),
        formula=vector(formulas),
        mistakes=(
            LIKELIHOOD.giving(likelihoods),
            NUMERATOR.giving(it.joint.values()),
            PRIOR.giving(tuple(each.value for each in it.priors)),
            BASE_RATE.giving(tuple(each / sum(likelihoods) for each in likelihoods)),
        ),
    )


def _new_prior(it: _Problem, value: Fraction) -> Part:
    def changed(term: Term) -> Term:
        return Term(Symbol("P_new"), term.of, term.given)

    hit, other = it.likelihoods[it.index], it.likelihoods[1 - it.index]
    prior = Known(changed(it.setting.p(it.claim)), value)
    rest = Known(changed(it.setting.p({it.cause: it.states[1 - it.index]})), 1 - value)
    formula = hit * prior / (hit * prior + other * rest)
    # The engine's route: rescale its joint probabilities from the old prior to the new.
    old = it.priors[it.index].value
    require(0 < old < 1 and 0 < value < 1, "a prior of 0 or 1 cannot be updated")
    mine, theirs = (
        it.posterior[it.index] * value / old,
        it.posterior[1 - it.index] * (1 - value) / (1 - old),
    )
    result = mine / (mine + theirs)
    return Part(
        name="new-prior",
        prompt=text(
            *(
                "In different circumstances the prior probability that ",
                it.setting.clauses(it.claim),
            ),
            *(" is ", Num(value), ", and the conditional probabilities are unchanged. Given that "),
            *(it.setting.clauses(it.seen), ", what is now the probability that "),
            *(it.setting.clauses(it.claim), "?"),
        ),
        marks=2,
        answer=Number(result),
        idea=text("The likelihoods carry over. The prior changes, and so does the denominator."),
        working=(
            para("Write ", Symbol("P_new"), " for probabilities in the new circumstances."),
            derive(changed(it.setting.p(it.claim, it.seen)), formula, result),
            para("The same evidence supports a different conclusion when the prior is different."),
        ),
        mistakes=(
            OLD_TOTAL.giving(hit.value * value / it.joint.total()),
            LIKELIHOOD.giving(hit.value),
            NUMERATOR.giving(hit.value * value),
            PRIOR.giving(value),
            BASE_RATE.giving(hit.value / (hit.value + other.value)),
        ),
    )


def _second_sign(it: _Problem, sign: str, posterior: Part) -> Part:
    new = {sign: it.params.seen[sign]}
    both = {**it.seen, **new}
    labels = [it.setting.p({it.cause: state}, it.seen) for state in it.states]
    beliefs: list[Expr]
    if isinstance(posterior.answer, Numbers):
        beliefs = [posterior.known(label, index) for index, label in enumerate(labels)]
    else:
        first = posterior.known(labels[it.index])
        beliefs = [first if index == it.index else 1 - first for index in range(2)]
    terms = [each * belief for each, belief in zip(it.likelihoods_of(sign), beliefs, strict=True)]
    denominator = it.setting.p(new, it.seen)
    whole = value_of(total(terms))
    result = infer(it.setting.network, [it.cause], both).at(it.claim)
    return Part(
        name="background",
        prompt=text(
            *(
                "You then also learn that ",
                it.setting.clauses(new),
                ". What is now the probability ",
            ),
            *("that ", it.setting.clauses(it.claim), "?"),
        ),
        marks=3,
        answer=Number(result),
        idea=text("Keep the first evidence as background: its posterior is your new prior."),
        working=(
            para(
                *("Apply Bayes' rule with ", it.setting.events(it.seen), " as background. Given "),
                *(Symbol(it.cause), ", the first evidence tells us nothing more about the second."),
            ),
            derive(denominator, total(terms), whole),
            derive(
                it.setting.p(it.claim, both), terms[it.index] / Known(denominator, whole), result
            ),
        ),
        formula=terms[it.index] / total(terms),
        mistakes=(
            FORGOTTEN.giving(infer(it.setting.network, [it.cause], new).at(it.claim)),
            NUMERATOR.giving(value_of(terms[it.index])),
            LIKELIHOOD.giving(it.likelihoods_of(sign)[it.index].value),
        ),
    )


def _statement(it: _Problem) -> Blocks:
    params, signs = it.params, it.params.signs
    if len(it.states) > 2 or len(signs.signs) > 1:
        return (_signs.opening(signs), _signs.signs_table(signs))
    last = _signs.sign_fact(
        signs, it.sign, it.states[1], it.setting.states(it.sign)[params.specificity]
    )
    if params.outright:
        last = text(
            "Overall, the probability that ",
            it.setting.clauses(it.seen),
            " is ",
            Num(it.joint.total()),
            ".",
        )
    return _signs.facts(
        signs, _signs.prior_fact(signs), _signs.sign_fact(signs, it.sign, it.states[0]), last
    )


def build(params: Params) -> Question:
    it = _Problem(params)
    first = _joint(it) if params.outright else _evidence(it)
    parts = [first, _posterior(it, first) if len(it.states) == 2 else _distribution(it, first)]
    if params.signs.signs[1:]:
        parts.append(_second_sign(it, params.signs.signs[1], parts[1]))
    if params.new_prior is not None and len(it.states) == 2:
        parts.append(_new_prior(it, params.new_prior))
    return Question(
        title=it.setting.titled("Bayes' rule"),
        statement=_statement(it) + _signs.independence_note(params.signs),
        parts=tuple(parts),
        story=it.setting.story,
    )


TYPE = QuestionType(
    id="bayes",
    title="Bayes' rule",
    topic="probability",
    asks=(
        "A joint probability, then the posterior, with the probability of the evidence given",
        "The evidence by total probability, the posterior, and the posterior under a new prior",
        "Three hypotheses, then a second sign with the first as background evidence",
    ),
    draw=draw,
    build=build,
    needs=("joint-table",),
    given=("prior", "sensitivity", "false_positive", "specificity", "evidence", "new_prior"),
    pins=("story", "network", "query", "evidence"),
    shares="tables",
)
