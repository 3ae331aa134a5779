"""Looking after the saves: the archive, unused pictures, unsaved work and backup reminders."""
