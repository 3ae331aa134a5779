"""The one way in which two copies of a document meet. docs/developing/merging.md explains it."""
