"""Exact odds, worked out with the games' own rule functions."""

from engine.errors import CancelledError
from engine.games.vega.choice_odds import chances
from engine.odds.budget import TooLargeError
from engine.odds.forecasting import TACTICS, forecast
from engine.odds.openings import Forecast

__all__ = ["TACTICS", "CancelledError", "Forecast", "TooLargeError", "chances", "forecast"]
