"""Turn grades into text, results.json and HTML."""
