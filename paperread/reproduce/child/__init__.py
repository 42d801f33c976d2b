"""What runs in the child process, beside the reader's code. Only this imports NumPy."""
