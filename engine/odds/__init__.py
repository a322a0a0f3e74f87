"""Exact odds, worked out with the games' own rule functions."""

from engine.errors import CancelledError
from engine.odds.chances import chances
from engine.odds.forecasts import TACTICS, forecast
from engine.odds.outlook import Forecast
from engine.odds.work import TooLargeError

__all__ = ["TACTICS", "CancelledError", "Forecast", "TooLargeError", "chances", "forecast"]
