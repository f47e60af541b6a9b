"""Views as Rich text, HTML, JSON, CSV and images, shared by the front ends."""
