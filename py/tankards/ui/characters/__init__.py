"""Character sheets: the list, reading one, and editing one."""
