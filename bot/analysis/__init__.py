"""/odds and /fight forecast: the worker processes that compute them."""
