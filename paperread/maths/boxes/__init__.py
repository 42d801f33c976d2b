"""Steps through an algorithm box. See docs/algorithms.md."""
