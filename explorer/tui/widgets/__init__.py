"""The widgets around the open view: the bars, the filter and the explanation."""
