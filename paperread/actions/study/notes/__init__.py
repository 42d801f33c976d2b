"""The notes and the way through them: plan, read and status."""
