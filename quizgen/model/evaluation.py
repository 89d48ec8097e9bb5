"""The value of an expression tree."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import comb, gcd
from typing import Any

from quizgen.model.expressions import Expr, Group, Known, Num, Op, Operator, Relation

Value = Fraction | tuple[Fraction, ...]
Rebinding = Callable[[Known], Fraction]
Ratio = tuple[int, int]
"""A number in lowest terms, which is several times quicker to work with than a Fraction."""
Ratios = Ratio | list[Ratio] | None
MOST_BITS = 4000


def evaluate(node: Expr, rebind: Rebinding | None = None) -> Value | None:
    """The exact value, or None if the tree holds a symbol with no value.

    `rebind` supplies each quantity that comes from an earlier part. With such values a tree can
    raise ArithmeticError: a division by zero, a tie for the largest, or a look-up off its table.
    """
    if type(node) is Num:
        return node.value
    return as_fractions(ratios(node, rebind))


def as_fractions(value: Ratios) -> Value | None:
    if isinstance(value, list):
        return tuple([Fraction(*each) for each in value])
    return None if value is None else Fraction(*value)


def ratios(node: Expr, rebind: Rebinding | None = None) -> Ratios:
    """What `evaluate` gives, with a ratio for each number and a list for a vector."""
    if type(node) is Num:
        return node.value.as_integer_ratio()
    if type(node) is Known:
        return (rebind(node) if rebind and node.part else node.value).as_integer_ratio()
    if type(node) is Op:
        if node.operator == "pick":
            return ratios(picked(node, rebind), rebind)
        return _apply(node.operator, [ratios(each, rebind) for each in node.operands])
    if type(node) is Group:
        return _vector([ratios(each, rebind) for each in node.items])
    if type(node) is Relation and node.signs == (":",):
        return _apply("/", [ratios(each, rebind) for each in node.operands])
    return None


def value_of(node: Expr) -> Fraction:
    """The value of a tree that must be a single number."""
    value = evaluate(node)
    if not isinstance(value, Fraction):
        raise TypeError(f"{node} is not a number")
    return value


def rebuilt(node: Expr, leaf: Callable[[Expr], Expr]) -> Expr:
    """The same calculation, with `leaf` applied to each thing that it calculates with."""
    if type(node) is Op:
        return Op(node.operator, tuple([rebuilt(each, leaf) for each in node.operands]))
    if type(node) is Group:
        return Group(tuple([rebuilt(each, leaf) for each in node.items]), node.brackets)
    if type(node) is Relation:
        operands = tuple([rebuilt(each, leaf) for each in node.operands])
        return Relation(operands, node.signs, node.given)
    return leaf(node)


def picked(node: Op, rebind: Rebinding | None = None) -> Expr:
    """The operand that a `pick` selects."""
    position, *options = node.operands
    index = evaluate(position, rebind)
    if not isinstance(index, Fraction) or index not in range(len(options)):
        raise ArithmeticError("no such entry")
    return options[int(index)]


def _vector(values: list[Ratios]) -> list[Ratio] | None:
    numbers = [value for value in values if type(value) is tuple]
    return numbers if len(numbers) == len(values) else None


def _apply(operator: Operator, values: list[Any]) -> Ratios:
    if None in values:
        return None
    if list not in map(type, values):
        return _arithmetic(operator, values)
    # A number beside a vector applies to each entry, as in α⟨x, y⟩.
    size = max(len(value) for value in values if isinstance(value, list))
    columns = [value if isinstance(value, list) else [value] * size for value in values]
    return _vector([_arithmetic(operator, row) for row in zip(*columns, strict=True)])


def _arithmetic(operator: Operator, numbers: Sequence[Ratio]) -> Ratio | None:
    top, bottom = numbers[0]
    match operator:
        case "*":
            for over, under in numbers[1:]:
                top, bottom = top * over, bottom * under
        case "+":
            for over, under in numbers[1:]:
                top, bottom = top * under + over * bottom, bottom * under
        case "/":
            over, under = numbers[1]
            if not over:
                raise ZeroDivisionError("division by zero")
            top, bottom = top * under, bottom * over
        case "-" if numbers[1:]:
            over, under = numbers[1]
            top, bottom = top * under - over * bottom, bottom * under
        case "-":
            top = -top
        case _:
            value = _function(operator, [Fraction(*each) for each in numbers])
            return None if value is None else value.as_integer_ratio()
    common = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
    return top // common, bottom // common


def _function(operator: Operator, numbers: list[Fraction]) -> Fraction | None:
    first = numbers[0]
    match operator:
        case "^":
            bits = max(first.numerator.bit_length(), first.denominator.bit_length())
            if numbers[1].denominator != 1 or bits * abs(numbers[1]) > MOST_BITS:
                raise ArithmeticError("a power is too large, or is not a whole number")
            return first ** int(numbers[1])
        case "choose":
            if any(n.denominator != 1 or not 0 <= n <= MOST_BITS for n in numbers):
                raise ArithmeticError(f"choose needs whole numbers from 0 to {MOST_BITS}")
            return Fraction(comb(int(first), int(numbers[1])))
        case "max":
            return max(numbers)
        case "min":
            return min(numbers)
        case "argmax":
            if numbers.count(max(numbers)) > 1:
                raise ArithmeticError("a tie for the largest")
            return Fraction(numbers.index(max(numbers)))
        case "compare":
            return Fraction(0 if first > numbers[1] else 1 if first < numbers[1] else 2)
        case _:
            return None
