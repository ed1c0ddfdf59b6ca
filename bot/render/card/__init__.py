"""The fight card: what the table waits for, how everyone stands, and the log of rolls."""
