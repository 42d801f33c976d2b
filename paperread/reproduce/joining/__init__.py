"""The last step of a workspace, which joins the reader's functions on toy data."""
