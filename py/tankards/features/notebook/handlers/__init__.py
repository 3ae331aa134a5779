"""What taps do to the notebook."""
