"""``grader new DIR --from lab.ipynb``: an assignment drafted from what a notebook does."""
