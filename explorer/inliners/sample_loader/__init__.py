"""The compiler's sample profile loader, which says nothing when it refuses a call."""
