"""The house rules page: rulings, rewards and tables."""
