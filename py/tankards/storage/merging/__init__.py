"""The one way in which two copies of a document meet. docs/developing/storage.md explains it."""
