"""The rules reference and its glossary."""
