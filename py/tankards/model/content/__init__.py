"""Campaigns, their entries, and the sheet that a profile makes in one."""
