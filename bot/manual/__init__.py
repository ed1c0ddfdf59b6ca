"""The rules in words: the one source of /help's topics and of docs/rules.md."""
