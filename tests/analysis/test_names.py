import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.analysis.names.shortening import cxx_path, rust_path
from explorer.analysis.names.symbols import name_of


@pytest.mark.parametrize(
    ("symbol", "short"),
    [
        ("main", "main"),
        ("_Zinvalid", "_Zinvalid"),
        ("helper.llvm.123", "helper"),
        ("_ZL6rotateji.__uniq.99", "rotate"),
        ("_Z3genv.resume", "gen.resume"),
        ("_ZNSt6vectorIiSaIiEE9push_backEOi", "vector::push_back"),
        ("_ZNSt3__14moveB8ne220100IRiEEOT_S3_", "std::move"),
        ("_ZN3geo3BoxIiElsIiEERS1_T_", "Box::operator<<"),
        ("_ZN3geo3BoxIiEltIlEEbT_", "Box::operator<"),
        ("_ZN3geo3BoxIiEptEv", "Box::operator->"),
        ("_ZNR3geo3BoxIiEclEi", "Box::operator()"),
        ("_ZNK3geo3BoxIiEcvbEv", "Box::operator bool"),
        ("_ZN3geoli3_kmEe", 'geo::operator""_km'),
        ("_ZdaPvm", "operator delete[]"),
        ("_ZN3geo4pickIiEEPFviET_", "geo::pick"),
        ("_ZN3geo5twiceIiEEDTplfp_fp_ET_", "geo::twice"),
        ("_ZN3geo3cmpILi3EEENS_1IIXgtT_Li2EEEENS1_IXT_EEE", "geo::cmp"),
        ("_ZN12_GLOBAL__N_14Tree4walkEv", "Tree::walk"),
        ("_ZThn16_N3geo1C1gEv", "C::g (thunk)"),
        ("_ZZN3geo3useEvENK3$_1clEi", "use::<lambda>"),
        ("_ZZN3geo3useEvENK3$_0clIiEEDaT_", "use::<lambda>"),
        ("_ZZZN3geo3useEvENK3$_1clEiENKUlvE_clEv", "use::<lambda>::<lambda>"),
        ("_Z3getIZ4makevEUlvE_ERT_v", "get"),
        ("??0?$Box@H@geo@@QEAA@H@Z", "Box::Box"),
        ("??$?BH@?$Box@H@geo@@QEBAPEAHXZ", "Box::operator int *"),
        ("??$pick@H@geo@@YAP6AXH@ZH@Z", "geo::pick"),
        ("??R<lambda_1>@?0??use@geo@@YAHXZ@QEBA?A?<auto>@@H@Z", "use::<lambda>"),
        ("??__Eglobal@geo@@YAXXZ", "geo::global (init)"),
        (
            "_ZN4core3ptr8non_null16NonNull$LT$T$GT$8from_ref17h79fc072b26d997d5E",
            "NonNull::from_ref",
        ),
        (
            "_ZN54_$LT$small..Meter$u20$as$u20$core..ops..arith..Add$GT$3add17h0123456789abcdefE",
            "Meter::add",
        ),
        ("_ZN1t4main28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcdefE", "main::{closure}"),
        ("_RNvMNtCsgEmfK2I1SDS_4core3stre5chars", "str::chars"),
        (
            "_RNvMNtCslNYArtu3iFV_5alloc5allocNtB2_6Global17grow_impl_runtime",
            "Global::grow_impl_runtime",
        ),
    ],
)
def test_names_are_demangled_and_short(symbol, short):
    assert name_of(symbol).short == short


def test_the_full_name_keeps_everything():
    assert name_of("_ZNK4PairIlhEclEi").full == "Pair<long, unsigned char>::operator()(int) const"


PIECES = ["operator", "::", " as ", "<impl ", "const", "f", *"<>()[]{}`' *&"]


@settings(deadline=None, derandomize=True, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join))
def test_any_text_gives_some_path(text):
    assert cxx_path(text)
    assert all(isinstance(part, str) for part in rust_path(text))
