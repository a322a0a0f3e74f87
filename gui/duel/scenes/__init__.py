"""What the wizard and the players' screen show at each step, drawn as large as there is room for."""
