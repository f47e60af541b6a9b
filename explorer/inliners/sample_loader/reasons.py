"""What each reason of the sample loader and the preinliner means, and what to do about it."""

from explorer.inliners.cost_model.reasons import Prospect, Reason
from explorer.model.observed.sample_loader import Cause

_ORDINARY = "The ordinary inliner judges the call later."

CAUSES: dict[str, Reason] = {
    cause: Reason(meaning, advice, prospect)
    for cause, meaning, advice, prospect in (
        (
            Cause.TOO_COSTLY,
            "{callee} costs too much",
            "Make {callee} smaller, or raise {llvm_option}-sample-profile-hot-inline-threshold "
            "for a hot call, and -sample-profile-cold-inline-threshold for any other.",
            Prospect.EDIT,
        ),
        (
            Cause.NO_CONTEXT,
            "the profile has no samples of {callee} in this context",
            f"Only a context in the profile makes a call a candidate. {_ORDINARY}",
            Prospect.REWORK,
        ),
        (
            Cause.STALE,
            "the code around this call has changed since the profile, which has no samples of "
            "{callee} at its present place",
            "Profile this build.",
            Prospect.EDIT,
        ),
        (
            Cause.BUDGET,
            "{caller} had spent its size budget before this call's turn",
            "Raise {llvm_option}-sample-profile-inline-growth-limit and "
            "-sample-profile-inline-limit-max, or use a nested profile, which has no budget.",
            Prospect.EDIT,
        ),
        (
            Cause.COLD_TARGET,
            "{callee} is too rare a target of this indirect call to be promoted",
            "Lower {llvm_option}-profile-summary-hot-count or "
            "-sample-profile-icp-relative-hotness, or call {callee} directly.",
            Prospect.REWORK,
        ),
        (
            Cause.COLD,
            "with this kind of profile it tries only hot calls",
            f"{{llvm_option}}-sample-profile-inline-size lets it try the others too. {_ORDINARY}",
            Prospect.EDIT,
        ),
        (
            Cause.RECURSION,
            "it never inlines {caller} into itself",
            "Turn the recursion into a loop.",
            Prospect.REWORK,
        ),
        (
            Cause.NO_DEBUG_INFO,
            "{callee} has no debug info, through which its samples would be found",
            "Remove `nodebug`, or build its file with -gline-tables-only.",
            Prospect.EDIT,
        ),
        (
            Cause.BEFORE_LINK,
            "a ThinLTO compile leaves indirect calls to the link",
            "The linker's remarks show what became of it.",
            Prospect.NONE,
        ),
        (
            Cause.NEVER,
            "LLVM refused it even with every threshold lifted",
            "The ordinary inliner's remark on the call may name the obstacle.",
            Prospect.REWORK,
        ),
        (
            Cause.UNEXPLAINED,
            "it passes every test that is modelled here, so the cause is not known",
            "Try it with its thresholds and budget lifted.",
            Prospect.REWORK,
        ),
        (
            Cause.MARKED,
            "the profile marks this context for inlining",
            "`preinline` on the raw profile shows the count, size and limit that decided it.",
            Prospect.NONE,
        ),
        (
            Cause.NOT_MARKED,
            "the profile counts this call, and has no marked context for it",
            "`preinline` on the raw profile shows the count, size and limit that decided it.",
            Prospect.EDIT,
        ),
    )
}
