"""The players' side: sheets, and the numbers that follow from them."""
