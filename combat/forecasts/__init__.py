"""The process that works out forecasts, and what their pages show. See docs/forecast.md."""
