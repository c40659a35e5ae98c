vigil-spec 1
// The Linux kernel, for proofs. Its locks take the specs that monitors use. 0x100 is __GFP_ZERO.

// ---- Allocation ----

kmalloc, __kmalloc, kmalloc_node, __kmalloc_node, kvmalloc, kvmalloc_node, kmalloc_noprof (size, flags, ...) {
  precise; assigns \nothing;
  behavior allocated: ensures \allocated(\result, size); effect fill((char *) \result, 0, size) if flags & 0x100;
  behavior failed: ensures \result == 0;
}
kzalloc, kzalloc_node, kvzalloc, kvzalloc_node, kzalloc_noprof, vzalloc, vzalloc_node, vmalloc_user (size, ...) {
  precise; assigns \nothing;
  behavior allocated: ensures \allocated(\result, size); effect fill((char *) \result, 0, size);
  behavior failed: ensures \result == 0;
}
vmalloc, vmalloc_node (size, ...) {
  precise; assigns \nothing;
  behavior allocated: ensures \allocated(\result, size);
  behavior failed: ensures \result == 0;
}
kmalloc_array, kmalloc_array_node, kvmalloc_array, kmalloc_array_noprof (n, size, flags, ...) {
  precise; assigns \nothing;
  behavior allocated: ensures \allocated(\result, n * size); effect fill((char *) \result, 0, n * size) if flags & 0x100;
  behavior failed: ensures \result == 0;
}
kcalloc, kcalloc_node, kvcalloc, vcalloc (n, size, ...) {
  precise; assigns \nothing;
  behavior allocated: ensures \allocated(\result, n * size); effect fill((char *) \result, 0, n * size);
  behavior failed: ensures \result == 0;
}
devm_kzalloc (device, size, flags) {
  precise; assigns \nothing;
  behavior allocated: ensures \allocated(\result, size); effect fill((char *) \result, 0, size);
  behavior failed: ensures \result == 0;
}
devm_kcalloc (device, n, size, flags) {
  precise; assigns \nothing;
  behavior allocated: ensures \allocated(\result, n * size); effect fill((char *) \result, 0, n * size);
  behavior failed: ensures \result == 0;
}
kmemdup, kvmemdup, kmemdup_noprof (from, size, flags) {
  precise; requires \valid_read(from + (0 .. size - 1)); assigns \nothing;
  behavior allocated: ensures \allocated(\result, size); effect copy(\result, from, size);
  behavior failed: ensures \result == 0;
}
kstrdup (s, flags) {
  precise; requires s == 0 || valid_read_string(s); assigns \nothing;
  behavior allocated: assumes s != 0; ensures \allocated(\result, strlen(s) + 1); effect copy(\result, s, strlen(s) + 1);
  behavior failed: ensures \result == 0;
}
kasprintf (flags, format, ...) {
  requires valid_read_string(format); assigns \nothing;
  behavior allocated: ensures \result != 0; ensures valid_read_string(\result); ensures \freeable(\result);
  behavior failed: ensures \result == 0;
}
krealloc (p, size, flags) {
  assigns \nothing;
  behavior moved: ensures \allocated(\result, size);
    effect fill((char *) \result, 0, size) if flags & 0x100, copy(\result, p, \min(\length(p), size)) if p != 0, free(p);
  behavior failed: ensures \result == 0;
}
kfree, kvfree, vfree, kfree_sensitive, kzfree, kvfree_sensitive, vfree_atomic (p, ...)
  { precise; assigns \nothing; effect free(p); }
// Only the cache knows how large its objects are, and a constructor may have written them.
kmem_cache_alloc, kmem_cache_zalloc, kmem_cache_alloc_node, kmem_cache_alloc_noprof (cache, ...) { assigns \nothing; }

// ---- User space. A pointer into it is checked by these functions, and never followed. ----

copy_from_user, _copy_from_user, __copy_from_user (to, from, n) {
  requires \valid(to + (0 .. n - 1)); assigns to[0 .. n - 1]; ensures \result >= 0 && \result <= n;
}
copy_to_user, _copy_to_user, __copy_to_user (to, from, n) {
  requires \valid_read(from + (0 .. n - 1)); assigns \nothing; ensures \result >= 0 && \result <= n;
}
clear_user (to, n) { assigns \nothing; ensures \result >= 0 && \result <= n; }
strncpy_from_user (to, from, n) { requires \valid(to + (0 .. n - 1)); assigns to[0 .. n - 1]; ensures \result <= n; }

// ---- Strings ----

strscpy, strscpy_pad, sized_strscpy (to, from, size) {
  requires \valid(to + (0 .. size - 1)); requires size == 0 || \valid_read(from); assigns to[0 .. size - 1];
  behavior copied: assumes size > 0; ensures valid_read_string(to); ensures \result == -7 || (\result >= 0 && \result < size);
  behavior empty: assumes size == 0; ensures \result == -7;
}
scnprintf, vscnprintf (to, size, format, ...) {
  requires \valid(to + (0 .. size - 1)); requires valid_read_string(format); assigns to[0 .. size - 1];
  behavior printed: assumes size > 0; ensures valid_read_string(to); ensures \result >= 0 && \result < size;
  behavior empty: assumes size == 0; ensures \result == 0;
}
sysfs_emit (to, format, ...)
  { requires \valid(to); requires valid_read_string(format); assigns *to; ensures \result >= 0 && \result < 65536; }
memzero_explicit (to, n) { precise; requires \valid(to + (0 .. n - 1)); assigns to[0 .. n - 1]; effect fill(to, 0, n); }
memchr_inv (s, c, n) {
  requires \valid_read(s + (0 .. n - 1)); assigns \nothing;
  behavior found: assumes n > 0; ensures \result >= s; ensures \result < &s[n];
  behavior absent: ensures \result == 0;
}
kstrtoint, kstrtouint, kstrtol, kstrtoul, kstrtoll, kstrtoull, kstrtou8, kstrtou16, kstrtou32, kstrtou64 (s, base, out)
  { requires valid_read_string(s); requires \valid(out); assigns out[0]; ensures \result <= 0 && \result > -4096; }
sysfs_streq (a, b) { requires valid_read_string(a); requires valid_read_string(b); assigns \nothing; }
// The hardened string functions check sizes that the compiler knows, and then do the plain thing.
fortify_memcpy_chk, fortify_memset_chk (...) { assigns \nothing; }

// ---- Printing, which copes with null and with error pointers ----

printk, _printk, _printk_deferred, __warn_printk, _dev_emerg, _dev_crit, _dev_alert, _dev_err, _dev_warn,
_dev_notice, _dev_info, _dev_printk, netdev_err, netdev_warn, netdev_info, netdev_printk, __dynamic_pr_debug,
__dynamic_dev_dbg, __dynamic_netdev_dbg, dump_stack, ___ratelimit, net_ratelimit, print_hex_dump (...)
  { assigns \nothing; }
seq_printf, seq_puts, seq_putc, seq_write (file, ...) { assigns *file; }
panic (format, ...) { precise; assigns \nothing; effect abort; }

// ---- Bitmaps ----

find_first_bit, find_first_zero_bit, find_last_bit, _find_first_bit, _find_first_zero_bit, _find_last_bit (bits, size)
  { requires size == 0 || \valid_read(bits); assigns \nothing; ensures \result >= 0 && \result <= size; }
find_next_bit, find_next_zero_bit, _find_next_bit, _find_next_zero_bit (bits, size, from) {
  requires from >= size || \valid_read(bits); assigns \nothing;
  ensures \result == size || (\result >= from && \result < size);
}
find_next_and_bit, _find_next_and_bit (bits, others, size, from)
  { assigns \nothing; ensures \result == size || (\result >= from && \result < size); }
__bitmap_weight (bits, size) { assigns \nothing; ensures \result >= 0 && \result <= size; }

// Their bodies are assembly.
fls (x) { assigns \nothing; ensures \result >= 0 && \result <= 32 && (\result == 0) == (x == 0); }
fls64 (x) { assigns \nothing; ensures \result >= 0 && \result <= 64 && (\result == 0) == (x == 0); }
__fls, __ffs, ffz, variable__ffs, variable_ffz (x) { assigns \nothing; ensures \result >= 0 && \result < 64; }
get_current () { assigns \nothing; ensures \result != 0; ensures \valid(\result); }

// Their bodies say more than the monitors' specs do.
fallback IS_ERR, IS_ERR_OR_NULL, ERR_PTR, get_file, skb_get, atomic_dec_and_test, refcount_dec_and_test (value) { }
fallback trace_event_*, trace_probe_*, trace_seq_*, trace_array_*, trace_buffer_*, trace_parser_*,
trace_kprobe_*, trace_uprobe_*, trace_pid_*, trace_get_user (...) { }
