"""A Vega quest with more than two fighters. All but "nobody dodges or resists" is a ruling."""
