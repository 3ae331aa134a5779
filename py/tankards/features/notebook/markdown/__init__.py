"""Reading a page's Markdown: its links, pictures and prepared blocks."""
