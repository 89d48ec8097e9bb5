"""Question types, one file each, and the code that sets a paper from them."""
