"""What the app does. Each folder holds one feature: its screens and their handlers."""
