"""Words a call through a pointer, a vtable, an alias or an ifunc, with its possible targets."""

from collections.abc import Sequence

from explorer.analysis.explain.refused_call import (
    RefusedCall,
    is_one_version,
    listed,
    literal,
    named,
)
from explorer.analysis.names.shortening import LAMBDA
from explorer.analysis.names.symbols import name_of
from explorer.inliners.cost_model.reasons import Prospect, Reason
from explorer.model.observed.call_targets import CallTargets, Route
from explorer.model.records import Unjudged
from explorer.model.settings import ProfileUse

_MAKE_DIRECT = {
    "C": "Call the target by name.",
    "C++": "Call the target by name, or pass it as a template argument or a lambda.",
    "Rust": "Call the target by name, or take it as `impl Fn` in place of a pointer.",
}
_BY_PROFILE = " With a profile, LLVM turns a call to the hottest target into a direct one."
_THROUGH = {
    Route.POINTER: "a pointer",
    Route.CHOICE: "a pointer that a condition sets",
    Route.PARAMETER: "a parameter of {function}",
    Route.VARIABLE: "the variable {through}",
    Route.TABLE: "a table",
    Route.FIELD: "a field of a struct",
}
_VIRTUAL = (Route.VIRTUAL, Route.VIRTUAL_ON_THIS)


def is_virtual(refused: RefusedCall) -> bool:
    """Optimised C can look like a virtual call."""
    targets = refused.call and refused.call.targets
    is_left = refused.decision.reason == Unjudged.INDIRECT and refused.words.language != "C"
    return bool(is_left and targets and targets.route in _VIRTUAL)


def class_of_this(refused: RefusedCall) -> str:
    """For a virtual call on `this`, the class whose method makes it. Else it is empty."""
    targets, path = refused.call and refused.call.targets, name_of(refused.function).path
    is_on_this = targets and targets.route is Route.VIRTUAL_ON_THIS and LAMBDA not in path
    return "".join(path[-2:-1]) if is_on_this else ""


def indirect_reason(refused: RefusedCall) -> Reason:
    targets = (refused.call and refused.call.targets) or CallTargets()
    if is_virtual(refused):
        return virtual_reason(refused)
    route = targets.route if targets.route in _THROUGH else Route.POINTER
    through = _THROUGH[route].format(
        function=named(refused.function), through=named(targets.through)
    )
    if route is Route.TABLE and targets.through and "." not in targets.through.lstrip("_"):
        through = f"the table {named(targets.through)}"
    names = [named(function) for function in targets.functions]
    meaning = f"the call goes through {through}"
    if not names:
        meaning += ", and this unit does not show to which function"
    elif targets.is_complete:
        meaning += f", and its target is {listed(names, 'or')}"
    else:
        meaning += f". In this unit that can be {listed(names, 'or')}; other targets are possible"
    return Reason(meaning, _advice(refused, targets, names), Prospect.REWORK)


def virtual_reason(
    refused: RefusedCall, overriders: Sequence[str] = (), final: Sequence[str] = ()
) -> Reason:
    """`overriders` are methods that it may reach, and `final` the classes that are so marked."""
    if refused.words.language == "Rust":
        meaning = "it is a call on a `dyn` object, whose type LLVM could not tell"
        advice = "Take a generic parameter or an enum in place of `dyn`."
        return Reason(meaning, advice + _by_profile(refused), Prospect.REWORK)
    which = listed([literal(name) for name in final], "and")
    if owner := literal(class_of_this(refused)):
        meaning = (
            f"it is a virtual call in {owner}, whose code does not know the object's class: "
            f"`final` on {which or 'a derived class'} is not seen there"
        )
        advice = (
            "Make the call from code that has the derived type: override "
            f"{literal(name_of(refused.function).path[-1])} there, or make it a template on that "
            "type."
        )
    else:
        meaning = "it is a virtual call, and LLVM could not tell the object's class"
        advice = "Call it through the derived type"
        advice += (
            f": `final` on {which} counts only then."
            if final
            else ", and have `final` on that class or method."
        )
    if overriders:
        meaning += f". By its name, the target can be {listed([*map(literal, overriders)], 'or')}"
    return Reason(meaning, advice + _by_profile(refused), Prospect.REWORK)


def alias_reason(refused: RefusedCall) -> Reason | None:
    targets = refused.call and refused.call.targets
    if not targets or not (targets.functions or targets.through):
        return None
    name, names = named(refused.decision.callee), [named(own) for own in targets.functions]
    chosen = f"one of its {len(names)} versions is chosen at load time"
    if targets.route is Route.CLONES:
        holder = named(refused.function)
        advice = f"Remove `target_clones` from {name}"
        if not is_one_version(refused.function):
            advice = f"Move `target_clones` from {name} to {holder}"
        advice += f": each version of {holder} then inlines it with its own features."
        return Reason(f"{name} has `target_clones`, so {chosen}", advice, Prospect.EDIT)
    if targets.route is Route.VERSIONS:
        return Reason(
            f"{name} is defined for several targets, so {chosen}",
            "Give the versions names of their own, and choose in the caller, outside its loops.",
            Prospect.REWORK,
        )
    if targets.route is Route.IFUNC:
        among = f", among {listed(names, 'and')}" if len(names) > 1 else ""
        return Reason(
            f"{name} is an ifunc: {named(targets.through)} chooses its code at load time{among}",
            "Call one implementation by its own name, and choose in the caller, outside its loops.",
            Prospect.REWORK,
        )
    return Reason(
        f"{name} is an alias of {names[0]}, which LLVM did not look through: it does not for one "
        "that is `weak`, or that a shared library's user can replace",
        f"Call {names[0]} by its own name.",
        Prospect.EDIT,
    )


def _advice(refused: RefusedCall, targets: CallTargets, names: Sequence[str]) -> str:
    if targets.route is Route.CHOICE and len(names) == 2:
        first, second = names
        both = f"c ? {first}(x) : {second}(x)"
        if refused.words.language == "Rust":
            both = f"if c {{{{ {first}(x) }}}} else {{{{ {second}(x) }}}}"
        return f"Choose between the calls and not the pointers, as in `{both}`."
    if names and targets.route is Route.PARAMETER:
        holder = named(refused.function)
        return (
            f"Get {holder} inlined into the callers that name a target, with {{always}} if need be."
        )
    if names and targets.is_complete:
        switch = "`match`" if refused.words.language == "Rust" else "`switch`"
        return f"Call each by name, in a {switch}." + _by_profile(refused)
    if names:
        advice = "Compare the pointer with its usual target, and call that by name if it is."
        return advice + _by_profile(refused)
    return _MAKE_DIRECT[refused.words.language] + _by_profile(refused)


def _by_profile(refused: RefusedCall) -> str:
    has_one = refused.unit.profile in (ProfileUse.INSTRUMENTATION, ProfileUse.SAMPLE)
    return "" if has_one else _BY_PROFILE
