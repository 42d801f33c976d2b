"""The folders on disk, and the index that caches them."""

PAPERS = "papers"
LOCAL = ".local"  # what belongs to one machine
REVIEW_LOG = "review.log"
RECORD, PDF, NOTES = "paper.json", "paper.pdf", "notes.md"
FINGERPRINTS, TIME_LOG = "notes.fingerprints", "time.log"
ZOTERO_REMARKS = "zotero.jsonl"
WORKSPACE_POINTER, WORKSPACE_MARKER = "workspace.txt", ".paperread.json"
# Two machines' versions of these merge line by line, and paperread reads the result.
MERGED_BY_LINE = (
    RECORD,
    FINGERPRINTS,
    REVIEW_LOG,
    NOTES,
    TIME_LOG,
    WORKSPACE_POINTER,
    WORKSPACE_MARKER,
    ZOTERO_REMARKS,
)
