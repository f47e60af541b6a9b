// nvcc gives the host's code these functions of the device too, and clang does not. As the least
// specialised of templates, they yield to any that the source declares itself.
#pragma clang system_header
#ifdef __CLANG_CUDA_RUNTIME_WRAPPER_H__
template <class A, class B, bool = __is_arithmetic(A) && __is_arithmetic(B)> struct __host_sum {};
template <class A, class B> struct __host_sum<A, B, true> { typedef decltype(A() + B()) type; };

template <class A, class B> __attribute__((host)) typename __host_sum<A, B>::type min(A a, B b) {
  return b < a ? b : a;
}
template <class A, class B> __attribute__((host)) typename __host_sum<A, B>::type max(A a, B b) {
  return a < b ? b : a;
}
template <class A> __attribute__((host)) typename __host_sum<A, float>::type rsqrtf(A a) {
  return 1 / __builtin_sqrtf(a);
}
#endif
