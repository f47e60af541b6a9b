"""Our words for the reasons in nvcc's log."""

FORCED = "forced by nvcc"
NEVER = "never, says nvcc"
PUT_OFF = "put off by nvcc"
"""The remark gives no reason, and is seldom nvcc's last word."""
