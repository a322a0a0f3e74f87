"""Text to send to a chat."""
