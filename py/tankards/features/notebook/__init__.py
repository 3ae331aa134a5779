"""The GM's notebook. All but `loading` is downloaded on first use."""
