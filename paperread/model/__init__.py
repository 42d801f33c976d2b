"""Values and pure functions that every layer shares. No I/O."""
