"""A sample profile in memory: its context trie, its counts, and edited copies."""
