"""The live table. `devices` and `views` are downloaded only on opening or joining one."""
