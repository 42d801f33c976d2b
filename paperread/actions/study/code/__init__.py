"""The third pass: reproduce and check."""
