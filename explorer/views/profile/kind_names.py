"""The display name of each kind of sample profile."""

from explorer.model.profiles.trie import ProfileKind

KIND_WORDS = {
    ProfileKind.FLAT_CS: "context-sensitive, flat",
    ProfileKind.FLAT_CS_PREINLINED: "context-sensitive, flat, preinlined",
    ProfileKind.NESTED_PREINLINED: "nested, preinlined",
    ProfileKind.PROBE_ONLY: "probe-only",
    ProfileKind.LINES: "line-based (AutoFDO)",
}
