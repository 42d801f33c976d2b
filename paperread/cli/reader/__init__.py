"""The screen of `paperread read`."""
