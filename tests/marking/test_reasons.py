"""Answers with words round them: reasons, hedges, and labels that say something else."""

from fractions import Fraction as F

import pytest

from quizgen import check_probability
from quizgen.marking.judge import mark_parts
from quizgen.model import answers as kinds
from quizgen.model.answers import Conditional, Number, Option, Slot, SumProduct
from quizgen.model.answers.selection import Selection
from quizgen.model.expressions import Event, Num, Symbol, prob
from quizgen.model.question import Part

ABC = tuple("ABCDG")
D, T = Event("D", "true", True), Event("T", "true", True)
RAIN = tuple(prob(Event("R", state, True)) for state in kinds.BOOLEAN)
MOVES = (Option("up", ("goes up", "rises")), Option("down", ("goes down",)), Option("same"))
CHAIN = SumProduct((Conditional((("A", None),)), Conditional((("B", None),), (("A", None),))))

# The prompt, the key, what is right, what is wrong, and what goes to review.
CASES = [
    (
        "Is the independence guaranteed?",
        kinds.yes_no(True, kinds.INDEPENDENT),
        """yes, because A blocks it ¦ Yes (marginalisation) ¦ yes - there is no active path ¦
        Yes. Every path is blocked. ¦ yes as neither B nor a descendant is observed ¦
        A blocks the only path, so yes ¦ independent, since C is observed ¦ yes it is blocked ¦
        Yes because B = false ¦ Yes: 0.5*0.72 = 0.36 ¦ Yes — blocked at A""",
        "no, because the path is active ¦ No (B is a collider and is observed)",
        """yes, because the path is active ¦ no, because A blocks it ¦ yes, I think ¦ yes (or no) ¦
        yes, because they are not independent ¦ yes (probably) ¦ yes, if A is observed ¦
        Yes, since 0.36 is not 0.352 ¦ yes, because A blocks it? ¦ yes, but not always ¦
        yes, because of C, so no ¦ no idea at all ¦ yes, because nothing blocks it ¦ yes, no""",
    ),
    (
        "Are A and B independent?",
        kinds.yes_no(False),
        """No, since 0.5*0.72 = 0.36 is not 0.352 ¦ no (0.36 ≠ 0.352) ¦ no, A does not block it ¦
        No, P(a,b) != P(a)P(b) ¦ 0.36 is not 0.352, therefore no""",
        "yes, because the products are equal",
        "no, because they are equal ¦ no, because they are independent ¦ no, I don't know",
    ),
    (
        "Which way does it move?",
        kinds.Choice(1, MOVES),
        "goes down (explaining away) ¦ down, because B explains the alarm",
        "up, because it is more evidence",
        "down, because it rises ¦ down (or same) ¦ down, since they are independent",
    ),
    (
        "Which action is best?",
        kinds.Choice(0, (Option("treat"), Option("wait"))),
        """treat, because EU(treat) = 50 > EU(wait) = 30 ¦ treat (it is better than wait) ¦
        treat, since wait has a lower utility""",
        "wait, because treat is worse",
        """treat, because wait is better ¦ treat, as EU(treat) < EU(wait) ¦ treat, no wait ¦
        treat, because treat is not best ¦ treat (wait) ¦ treat, because EU(wait) > EU(treat)""",
    ),
    (
        "Is this network a polytree?",
        kinds.yes_no(True),
        "yes, because it has no undirected cycles ¦ yes (only one path between any two nodes)",
        "no, because there are two paths from A to D",
        "yes, because it has a loop ¦ no, because there are no loops",
    ),
    (
        "Is it worth observing?",
        kinds.yes_no(True),
        "yes, because its value is more than the cost ¦ yes (6 > 4)",
        "no, as the VPI is less than the cost",
        "yes, as the VPI is less than the cost",
    ),
    (
        ("A test has ", prob(T, given=[D]), " = 0.9. How likely is the disease after it?"),
        Number(F("0.16")),
        "P(d|t) = 0.16",
        "P(t|d) = 0.9",
        "anything other: 0.16",
    ),
    (
        "Choose.",
        kinds.Choice(1, tuple(Option(n, (), (Num(F(i, 4)),)) for i, n in enumerate("ABC", 1))),
        "B, because A blocks it ¦ B (by symmetry)",
        "A, by symmetry",
        "B, because it is 0.75 ¦ B, or C ¦ B (0.25) ¦ B because the answer is C ¦ B. C is true too",
    ),
    (
        "Find the best expected utility.",
        Number(F(50), "utility", F(1, 2)),
        "50 (treat) ¦ 50, by treating ¦ 50 because 0.5*100 = 50",
        "40 (treat)",
        """50 (loss) ¦ 50 (or 40) ¦ 50 (thousand) ¦ 50, at least ¦
        50 because 0.4*100 = 40 ¦ -EU = 50""",
    ),
    (
        "How many orderings are there?",
        Number(F(6), "count"),
        "6 (3! orderings) ¦ 6, as there are 3 variables ¦ 6 because 3*2*1",
        "24 (4! orderings)",
        "6 (4! orderings) ¦ 6 (7 orderings) ¦ 6 more ¦ 6 fewer ¦ 6, maybe 7 ¦ 6 (seven) ¦ 2n = 6",
    ),
    (
        "It gains one more state. How many fewer parameters does it need?",
        Number(F(103), "count"),
        "103 fewer ¦ 103 fewer parameters (127 - 24 = 103) ¦ 103 less",
        "104 fewer",
        "103 more ¦ 103 more free parameters ¦ 103 (more) ¦ 103 extra, because of the table",
    ),
    (
        ("Find ", prob(D, given=[T]), "."),
        Number(F("0.581")),
        """p = 0.581 ¦ P(d|t) = 1 - P(~d|t) = 0.581 ¦ 1 - P(~d|t) = 1 - 0.419 ¦ 0.581 307 692 ¦
        5.81 e-1 ¦ 5.81 E -1 ¦ 0.581 (Bayes' rule) ¦ 0.581, because P(t) = 0.26 ¦ 0,581 307 ¦
        0.581 by Bayes' rule ¦ P(t|d)P(d)/P(t) = 0.581 ¦ 0.581 since 0.151/0.26 = 0.581""",
        "0.419 (Bayes' rule)",
        """1 - p = 0.581 ¦ 1-P(d|t) = 0.581 ¦ 1/p = 0.581 ¦ 2 P(d|t) = 0.581 ¦ P(d|t)/2 = 0.581 ¦
        complement: 0.581 ¦ log p = 0.581 ¦ log(p) = 0.581 ¦ odds = 0.581 ¦ P(¬d|t) = 0.581 ¦
        P(t|d) = 0.581 ¦ 0.581 because 0.5*0.72 = 0.36 ¦ 0.581 (percent) ¦ 0.581, so 0.419 ¦
        0.581 because P(d|t) = 0.3 ¦ 0.581 (I guess) ¦ 0.581 by 2 ¦ 1 - p: 0.581 ¦ 0.581 0.3""",
    ),
    (
        "Find it.",
        Number(F(1, 50_000)),
        "1/50 000 ¦ 0.000 02",
        "1/5000",
        "1/50.000 ¦ 1/50,000 ¦ 1 in 50.000 ¦ 1/49.999 ¦ 2/100.000",
    ),
    ("Find α.", Number(F(1250), "ratio"), "1/P(e) = 1250", "1.350", "1.250 ¦ 1/α = 1250"),
    (
        "Find the distribution.",
        kinds.Numbers((F(3, 5), F(2, 5)), RAIN),
        "0.6, 0.4 (normalised) ¦ <0.6, 0.4>, because they sum to 1 ¦ 6 e-1, 0.400 000",
        "0.4, 0.6 by symmetry",
        """1 - P = <0.6, 0.4> ¦ 1-P(r) = 0.6, 1-P(~r) = 0.4 ¦ 0.6, 0.4 (false, true) ¦
        0.6, 0.4 (reversed) ¦ 0.6, 0.4, 0.1 are the entries ¦ 0.6, 0.4, so 0.4, 0.6 ¦
        0.4, 0.6 (false/true)""",
    ),
    (
        "Give the sample.",
        kinds.States((0, 1), (Slot("A"), Slot("B"))),
        "T, F because 0.3 < 0.5 and 0.9 > 0.2 ¦ a, ¬b (from the tables)",
        "F, T (from the tables)",
        "T, F because B is true ¦ T, F (or T, T) ¦ opposite: T, F ¦ (B, A) = F, T",
    ),
    (
        "Give the blanket.",
        kinds.NameSet(("A", "C"), ABC),
        "A, C (its parents) ¦ {A, C} because B has no children ¦ A and C, the parents of B",
        "D, since it is a child",
        """A, C, D are its parents ¦ A, C (and D) ¦ A, C, Rain ¦ A, C because D is also a parent ¦
        excluding: A, C ¦ A, C, because C is not in it ¦ A, C, as well as D ¦ A, C. D too""",
    ),
    (
        "Give an order.",
        kinds.Ordering(("A", "B", "C"), ABC),
        "A, B, C (parents first) ¦ A, B, C because A comes before B",
        "C, B, A (children first)",
        "A < B > C ¦ A, B, C because C comes before A ¦ reverse order: A, B, C ¦ ABC (backwards)",
    ),
    (
        "Give the arrows.",
        kinds.Edges((("A", "B"),), ABC),
        "A->B, because A causes B",
        "B->A (diagnostic)",
        "A->B because B->A is needed ¦ A->B (and C->B)",
    ),
    (
        "Give an active path.",
        kinds.Route(("C", "A", "G"), ABC, (("A", "C"), ("A", "G"))),
        "C<-A->G ¦ G ← A → C ¦ C to A to G ¦ A->C, A->G ¦ C-A->G ¦ C-A-G (A is an unobserved fork)",
        "C->B->G",
        "C->A<-G ¦ C->A->G ¦ C<-A<-G ¦ C->A, G->A ¦ C → A - G ¦ C-A-G, because A blocks it",
    ),
    (
        "Find the probability.",
        Number(F(3, 19)),
        "0.158 (0.03/0.19) ¦ 15.8% (0.03 / (0.03 + 0.16)) ¦ 0.03 / 0.19 ¦ 0.5 (6/19)",
        "0.3 (0.03/0.1) ¦ 0.158 / 0.5",
        "0.158(0.03/0.19) ¦ 0.158 / 15.8% ¦ 3/19 / 0.158 ¦ 0.158, answer: 0.3",
    ),
    (
        "Write it in terms of p.",
        kinds.Algebra(Num(F(1, 5)) + Num(F(7, 10)) * Symbol("p"), ("p",)),
        "0.2 + 0.7p ¦ 0·2 + 0·7p ¦ 0.1 (2 + 7p)",
        "0.2 + 0.8p ¦ 0.2 + 0.7p (1 - p)",
        "0.2 + 0.7p (0.9p + 0.2(1 - p))",
    ),
    (
        "Which are true?",
        Selection(("A", "C"), tuple("ABCD")),
        "A, C ¦ A, C. Both paths are blocked",
        "D",
        "A, C. D is true as well ¦ A. The other is C",
    ),
    (
        "Which of the variables?",
        kinds.NameSet(("A", "C"), ABC, ruled_out=("B",)),
        "all but D and G",
        "all but A and C",
        "A, C, the grandparent D ¦ A, the child C",
    ),
    (
        "Give the arrows.",
        kinds.Edges((("A", "B"), ("B", "C")), ABC),
        "A->B, B->C, because A->B is causal",
        "B->A, C->B",
        "A->B, B->C. Finally A->D ¦ A->B. Finally B->C",
    ),
    (
        "Factorise it.",
        kinds.Expression(CHAIN, (Slot("A"), Slot("B"))),
        "P(A)P(B|A) (chain rule) ¦ P(A,B) = P(A)P(B|A), by the product rule",
        "P(A)P(B) because P(B|A) = P(B)",
        "1 - P(A,B) = P(A)P(B|A) ¦ P(A,B) != P(A)P(B|A) ¦ maybe P(A,B) = P(A)P(B|A)",
    ),
]


def verdict(prompt, answer, typed):
    prompt = (prompt,) if isinstance(prompt, str) else prompt
    return mark_parts([Part(name="a", prompt=prompt, marks=1, answer=answer)], [typed])[0]


@pytest.mark.parametrize("case", CASES, ids=lambda case: type(case[1]).__name__)
def test_the_answer_is_marked_unless_its_words_put_it_in_doubt(case):
    prompt, answer, *columns = case
    faults = [
        (typed.strip(), found.status, found.reason)
        for column, status in zip(columns, ("correct", "wrong", "unreadable"), strict=True)
        for typed in column.split("¦")
        if (found := verdict(prompt, answer, typed.strip())).status != status
    ]
    assert not faults, "\n".join(map(str, faults))


def test_the_reason_is_kept_for_the_tutor():
    def kept(typed):
        return verdict(*CASES[0][:2], typed).explanation

    assert kept("yes, because A blocks it") == "because A blocks it"
    assert kept("yes (probably)") == "probably"
    assert kept("yes") == ""


def test_a_doubtful_comma_is_explained_in_plain_words():
    reason = verdict("Find it.", Number(F(3), "ratio"), "1,024").reason
    assert reason == "Is 1,024 one number or two? Write 1024, or 1.024."


@pytest.mark.parametrize("piece", [";", "1,", "(", "a ", "ﷺ", "9", "P(", "\ud800", "1 so ", "1="])
def test_an_enormous_cell_goes_to_review(piece):
    for prompt, answer, *_ in CASES:
        assert verdict(prompt, answer, piece * (900 // len(piece))).status != "blank"
        for times in (2001, 100_000):
            assert verdict(prompt, answer, piece * times).status == "unreadable"


@pytest.mark.parametrize(
    "join", [", so ", ", ", "; hence ", ". Therefore ", " and so ", ", in all "]
)
def test_working_that_ends_in_the_right_answer_is_never_simply_wrong(join):
    assert check_probability(f"P(d, t) = 0.18{join}P(t) = 0.26", "0.26").status != "wrong"
    assert not check_probability(f"P(d, t) = 0.18{join}P(t) = 0.5", "0.26").marks
