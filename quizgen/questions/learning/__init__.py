"""Where a network's tables and arrows come from."""
