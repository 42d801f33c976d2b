"""After the reading: digest and review."""
