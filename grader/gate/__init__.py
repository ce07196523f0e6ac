"""The one check of what students get: every byte of it, against one list of secrets."""
