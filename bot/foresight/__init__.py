"""/odds and /fight forecast: the processes that work them out, their words and their charts."""
