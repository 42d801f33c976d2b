"""The use cases. They take a library, return data and print nothing."""
