"""The little that every tab must know of a television window, to learn that one is open."""

PATH = ("television",)
# The names of the two broadcast channels.
TO_WINDOW, FROM_WINDOW = "to-television", "from-television"
# What a tab says as it starts, and as it ends.
ASK, GONE = "ask", "gone"
