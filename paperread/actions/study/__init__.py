"""Understanding a paper: its outline and notes, the reading session, and the third pass."""
