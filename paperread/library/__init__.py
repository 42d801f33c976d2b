"""The folders on disk, and the index that caches them."""
