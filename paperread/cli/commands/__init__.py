"""One module for each command: it parses, calls an action and shows the result."""
