"""The folders on disk, and the index that caches them."""

PAPERS = "papers"
RECORD, PDF, NOTES = "paper.json", "paper.pdf", "notes.md"
