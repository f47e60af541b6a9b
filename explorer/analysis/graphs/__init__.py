"""Builds and trims call graphs and inline trees."""
