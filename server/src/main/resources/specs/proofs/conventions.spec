vigil-spec 1
// How programs and benchmarks state assertions, assumptions and arbitrary values.

__assert_fail, __assert_perror_fail, __assert, __assert_rtn, __assert_func, _assert, _wassert,
reach_error, __VERIFIER_error (...)
  { precise; requires \false; assigns \nothing; effect assertion; }
assert, sassert, __VERIFIER_assert, __CPROVER_assert, klee_assert, crucible_assert (condition, ...)
  { precise; requires condition; assigns \nothing; effect assertion; }
assume, __VERIFIER_assume, __CPROVER_assume, assume_abort_if_not, klee_assume, crucible_assume (condition, ...)
  { precise; assigns \nothing; ensures condition; }
__VERIFIER_nondet_*, nondet_*, unknown, unknown1, unknown2, unknown3, unknown4, nondet () { precise; assigns \nothing; }
crucible_int*, crucible_uint*, crucible_size_t (name) { precise; assigns \nothing; }
