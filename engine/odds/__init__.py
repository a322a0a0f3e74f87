"""Exact odds, worked out with the games' own rule functions."""

from engine.odds.chances import chances
from engine.odds.forecasts import TACTICS, forecast
from engine.odds.outlook import Forecast
from engine.odds.work import CancelledError, TooLargeError

__all__ = ["TACTICS", "CancelledError", "Forecast", "TooLargeError", "chances", "forecast"]
