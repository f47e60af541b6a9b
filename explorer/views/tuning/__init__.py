"""What `tune` found, as a report and as an outline."""
