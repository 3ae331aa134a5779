"""A saved character, and all that is done on its sheet."""
