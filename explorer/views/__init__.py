"""What is shown, in the terms of no toolkit, so that every front end says the same words."""
