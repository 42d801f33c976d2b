"""The folders on disk, and the index that caches them."""

PAPERS = "papers"
REVIEW_LOG = "review.log"
RECORD, PDF, NOTES = "paper.json", "paper.pdf", "notes.md"
