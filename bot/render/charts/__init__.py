"""Charts of odds and forecasts."""
