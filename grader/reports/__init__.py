"""Turn grades into text, results.json, spreadsheets and HTML."""
