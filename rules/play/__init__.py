"""What happens at a table: joining, rounds, exchanges, spells and harm. The actions are made of these."""
