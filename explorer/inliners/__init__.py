"""One package for each decision maker, modelling its policy and never its costs."""
