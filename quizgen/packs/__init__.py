"""The tutor's workflows.

Each command has a module of its name, and a long one has its stages in a folder beside it. They
share `folder` and `journal` (safe writing), `names` and `workers`.
"""

RARE_COLLECTION = 200_000
"""The garbage collector's threshold in our own processes. Papers and marks are many small objects
with no cycles, which it would otherwise visit again and again."""
