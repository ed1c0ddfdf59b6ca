"""All that can be done at the table. An action changes a Table and tells its events, or raises a Refusal."""
