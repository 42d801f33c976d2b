"""Getting papers into the library: fetch, add and import."""
