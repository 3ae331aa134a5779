"""Pages as `.md` files, out and in."""
