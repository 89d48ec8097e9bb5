"""Turns the model into documents, one module or folder a format."""
