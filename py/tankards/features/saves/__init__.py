"""The screen that looks after the saves: backups, the room that they take, and installing."""
