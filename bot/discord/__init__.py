"""The Discord front end: the client, its responses and its transport."""
