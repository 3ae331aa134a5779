"""What every part of the model uses: ids, names, limits and who is looking."""
