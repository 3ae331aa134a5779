"""Taking in another copy of a document, by any route, and resolving conflicts."""
