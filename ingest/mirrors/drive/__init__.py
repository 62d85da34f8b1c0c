"""The mirror in a Google Drive folder."""
