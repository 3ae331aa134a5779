"""A television window's address, and the channels by which a tab learns that one is open."""

PATH = ("television",)
# The names of the two broadcast channels.
TO_WINDOW, FROM_WINDOW = "to-television", "from-television"
# What a tab says as it starts, and as it ends.
ASK, GONE = "ask", "gone"
