"""Finding papers that are not in the library yet."""
