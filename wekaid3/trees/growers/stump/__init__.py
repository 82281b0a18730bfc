"""The search for DecisionStump's one test."""
