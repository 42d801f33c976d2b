"""Looking after the library: list, find, show, tag, remove and doctor."""
