"""What each name of a formula is, settled once from evidence."""
