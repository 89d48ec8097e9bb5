"""The ways in which a model or a query can make no sense."""


class EngineError(ValueError):
    pass


class CyclicGraph(EngineError):
    pass


class NotADistribution(EngineError):
    pass


class ImpossibleEvidence(EngineError):
    pass


class UnknownName(EngineError):
    pass


class TooLarge(EngineError):
    pass
