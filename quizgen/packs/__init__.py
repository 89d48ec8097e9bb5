"""The tutor's workflows.

Each command has a module of its name, and a long one has its stages in a folder beside it. They
share `folder` and `journal` (safe writing), `names` and `workers`.
"""
