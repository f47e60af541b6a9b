"""Sites, ranking, explanations and graphs, worked out from the tables of the engine."""
