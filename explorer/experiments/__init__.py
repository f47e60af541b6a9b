"""Loads a build, and answers the questions that take further runs of the compiler."""
