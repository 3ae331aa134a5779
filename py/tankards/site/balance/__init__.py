"""`tankards balance`: how a campaign's encounters and Tricks come out."""
