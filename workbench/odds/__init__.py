"""The calculators. They know no rule system, and work on any that is registered."""
