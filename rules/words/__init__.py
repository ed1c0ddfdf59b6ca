"""Names and text as people type and print them."""
