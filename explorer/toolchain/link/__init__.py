"""Works out a link's command, and runs lld on it."""
