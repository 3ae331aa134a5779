"""What a campaign holds, and a profile as it reads against that."""
