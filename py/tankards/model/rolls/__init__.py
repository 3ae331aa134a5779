"""Rolling on behalf of a sheet, and the results that the log keeps."""
