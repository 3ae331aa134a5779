"""Backups, and the reminders to make one."""
