"""An instructor's notebook or script: its markers, its starter and its own tests."""
