"""What linked devices tell each other and do about it. It is downloaded only when needed."""
