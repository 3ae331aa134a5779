"""The one way in which two copies of a document meet. docs/merging.md explains it."""
