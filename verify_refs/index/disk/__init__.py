"""An index in a folder: SQLite for keys, tantivy for titles and names."""
