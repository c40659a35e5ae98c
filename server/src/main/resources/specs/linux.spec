vigil-spec 1
// The Linux kernel. Both the inline functions and what they call are listed, since which of them
// are macros depends on the version and the configuration.

// ---- Spinlocks and read-write spinlocks ----

spin_lock, _raw_spin_lock, _raw_spin_lock_nested, _raw_spin_lock_nest_lock, __raw_spin_lock,
_raw_write_lock, _raw_write_lock_nested, __raw_write_lock (l, ...)
  { assigns \nothing; effect write(l), lock(l), enter_atomic(l), yield; }
spin_lock_bh, _raw_spin_lock_bh, __raw_spin_lock_bh, _raw_write_lock_bh, __raw_write_lock_bh (l)
  { assigns \nothing; effect write(l), lock(l), enter_atomic(l), enter_atomic(&local_bh), yield; }
spin_lock_irq, _raw_spin_lock_irq, __raw_spin_lock_irq, _raw_write_lock_irq, __raw_write_lock_irq (l)
  { assigns \nothing; effect write(l), lock(l), enter_atomic(l), irqs_off, yield; }
spin_lock_irqsave, _raw_spin_lock_irqsave, _raw_spin_lock_irqsave_nested, __raw_spin_lock_irqsave,
_raw_write_lock_irqsave, __raw_write_lock_irqsave (l, ...)
  { assigns \nothing; effect write(l), lock(l), enter_atomic(l), irqs_save, yield; }

_raw_read_lock_bh, __raw_read_lock_bh (l)
  { assigns \nothing; effect write(l), lock_nested(l), enter_atomic(l), enter_atomic(&local_bh), yield; }
_raw_read_lock, __raw_read_lock (l)
  { assigns \nothing; effect write(l), lock_nested(l), enter_atomic(l), yield; }
_raw_read_lock_irq, __raw_read_lock_irq (l)
  { assigns \nothing; effect write(l), lock_nested(l), enter_atomic(l), irqs_off, yield; }
_raw_read_lock_irqsave, __raw_read_lock_irqsave (l)
  { assigns \nothing; effect write(l), lock_nested(l), enter_atomic(l), irqs_save, yield; }

spin_unlock, _raw_spin_unlock, __raw_spin_unlock, _raw_write_unlock, __raw_write_unlock,
_raw_read_unlock, __raw_read_unlock (l)
  { assigns \nothing; effect write(l), unlock(l), leave_atomic(l); }
spin_unlock_bh, _raw_spin_unlock_bh, __raw_spin_unlock_bh, _raw_write_unlock_bh, __raw_write_unlock_bh,
_raw_read_unlock_bh, __raw_read_unlock_bh (l)
  { assigns \nothing; effect write(l), unlock(l), leave_atomic(l), leave_atomic(&local_bh), bh_on; }
spin_unlock_irq, _raw_spin_unlock_irq, __raw_spin_unlock_irq, _raw_write_unlock_irq,
__raw_write_unlock_irq, _raw_read_unlock_irq, __raw_read_unlock_irq (l)
  { assigns \nothing; effect write(l), unlock(l), leave_atomic(l), irqs_on; }
spin_unlock_irqrestore, _raw_spin_unlock_irqrestore, __raw_spin_unlock_irqrestore,
_raw_write_unlock_irqrestore, __raw_write_unlock_irqrestore, _raw_read_unlock_irqrestore,
__raw_read_unlock_irqrestore (l, flags)
  { assigns \nothing; effect write(l), unlock(l), leave_atomic(l), irqs_restore; }

// Other programs use these names too.
fallback raw_spin_lock, write_lock (l)
  { assigns \nothing; effect write(l), lock(l), enter_atomic(l), yield; }
fallback read_lock (l) { assigns \nothing; effect write(l), lock_nested(l), enter_atomic(l), yield; }
fallback raw_spin_unlock, write_unlock, read_unlock (l)
  { assigns \nothing; effect write(l), unlock(l), leave_atomic(l); }
fallback BUG, panic (...) { ensures \false; }

// Trying a lock that is held fails; it does not deadlock.
spin_trylock_bh, _raw_spin_trylock_bh, __raw_spin_trylock_bh (l) {
  assigns \nothing; effect write(l);
  behavior taken: ensures \result == 1;
    effect is_free(l), lock(l), enter_atomic(l), enter_atomic(&local_bh), yield;
  behavior busy: ensures \result == 0;
}
spin_trylock, _raw_spin_trylock, __raw_spin_trylock, _raw_write_trylock, __raw_write_trylock (l) {
  assigns \nothing; effect write(l);
  behavior taken: ensures \result == 1; effect is_free(l), lock(l), enter_atomic(l), yield;
  behavior busy: ensures \result == 0;
}
_raw_read_trylock, __raw_read_trylock (l) {
  assigns \nothing; effect write(l);
  behavior taken: ensures \result == 1; effect is_shareable(l), lock_nested(l), enter_atomic(l), yield;
  behavior busy: ensures \result == 0;
}
// Who holds the lock and drops a reference has another: that one is not the last.
_atomic_dec_and_lock, atomic_dec_and_lock, refcount_dec_and_lock, _atomic_dec_and_raw_lock (count, l) {
  assigns *count; effect write(count);
  behavior last: ensures \result == 1; effect is_free(l), lock(l), enter_atomic(l), yield;
  behavior others: ensures \result == 0;
}
_atomic_dec_and_lock_irqsave, refcount_dec_and_lock_irqsave, _atomic_dec_and_raw_lock_irqsave (count, l, flags) {
  assigns *count, *flags; effect write(count);
  behavior last: ensures \result == 1; effect is_free(l), lock(l), enter_atomic(l), irqs_save, yield;
  behavior others: ensures \result == 0;
}
// These drop and retake the lock, which must be held.
__cond_resched_lock, __cond_resched_rwlock_read, __cond_resched_rwlock_write (l)
  { assigns \nothing; effect write(l), yield; }
spinlock_check (l) { assigns \nothing; ensures \result == l; }

// ---- Mutexes and semaphores ----

mutex_lock, mutex_lock_nested, _mutex_lock_nest_lock, mutex_lock_io, mutex_lock_io_nested,
rt_mutex_lock, rt_mutex_lock_nested, down_write, down_write_nested, _down_write_nest_lock,
percpu_down_write (l, ...)
  { assigns \nothing; effect write(l), lock(l), sleep, yield; }
down_read, down_read_nested, percpu_down_read (l, ...)
  { assigns \nothing; effect write(l), lock_nested(l), sleep, yield; }
mutex_unlock, rt_mutex_unlock, up_write, up_read, percpu_up_write, percpu_up_read (l)
  { assigns \nothing; effect write(l), unlock(l); }
downgrade_write (l) { assigns \nothing; effect write(l), unlock(l), lock_nested(l); }
mutex_lock_interruptible, mutex_lock_interruptible_nested, mutex_lock_killable,
mutex_lock_killable_nested, rt_mutex_lock_interruptible, down_write_killable,
down_write_killable_nested (l, ...) {
  assigns \nothing; effect write(l), sleep, yield;
  behavior taken: ensures \result == 0; effect lock(l);
  behavior interrupted: ensures \result == -4;
}
down_read_killable, down_read_interruptible, down_read_killable_nested (l, ...) {
  assigns \nothing; effect write(l), sleep, yield;
  behavior taken: ensures \result == 0; effect lock_nested(l);
  behavior interrupted: ensures \result == -4;
}
mutex_trylock, rt_mutex_trylock, down_write_trylock (l) {
  assigns \nothing; effect write(l);
  behavior taken: ensures \result == 1; effect is_free(l), lock(l), yield;
  behavior busy: ensures \result == 0;
}
down_read_trylock, percpu_down_read_trylock (l) {
  assigns \nothing; effect write(l);
  behavior taken: ensures \result == 1; effect is_shareable(l), lock_nested(l), yield;
  behavior busy: ensures \result == 0;
}
atomic_dec_and_mutex_lock, refcount_dec_and_mutex_lock (count, l) {
  assigns *count; effect write(count);
  behavior last: ensures \result == 1; effect is_free(l), lock(l), yield;
  behavior others: ensures \result == 0;
}
// Another thread may hold it, so only "not locked" says anything about this one.
mutex_is_locked, spin_is_locked, rwsem_is_locked (l) {
  assigns \nothing; effect read(l);
  behavior locked: ensures \result == 1;
  behavior free: ensures \result == 0; effect is_free(l);
}
__mutex_init, __init_rwsem, __raw_spin_lock_init, __rwlock_init (l, ...)
  { assigns \nothing; effect write(l); }
mutex_destroy (l) { assigns \nothing; }
// These lock on a retry alone, and a number that they keep tells the other half.
read_seqbegin_or_lock, read_seqbegin_or_lock_irqsave (l, sequence) { assigns *sequence; effect read(l), yield; }
done_seqretry, done_seqretry_irqrestore (l, ...) { assigns \nothing; effect read(l), yield; }
// To take one twice with the same context is how its users find out that they hold it.
ww_mutex_lock, ww_mutex_lock_interruptible (l, context) { assigns \nothing; effect write(l), sleep, yield; }
ww_mutex_trylock, ww_mutex_unlock (l, ...) { assigns \nothing; effect write(l), yield; }

down (s) { assigns \nothing; effect write(s), acquire(s), sleep, yield; }
up (s) { assigns \nothing; effect write(s), release(s); }
down_interruptible, down_killable, down_timeout (s, ...) {
  assigns \nothing; effect write(s), sleep, yield;
  behavior taken: ensures \result == 0; effect acquire(s);
  behavior interrupted: ensures \result < 0;
}
down_trylock (s) {
  assigns \nothing; effect write(s);
  behavior taken: ensures \result == 0; effect acquire(s), yield;
  behavior busy: ensures \result == 1;
}

// ---- Subsystems' locks, whose bodies are in other files ----

lock_sock, lock_sock_nested (sk, ...) { assigns \nothing; effect write(sk), lock(sk.sk_lock), sleep, yield; }
release_sock (sk) { assigns \nothing; effect write(sk), unlock(sk.sk_lock); }
rtnl_lock () { assigns \nothing; effect lock(&rtnl_mutex), sleep, yield; }
rtnl_unlock, __rtnl_unlock, netdev_run_todo () { assigns \nothing; effect unlock(&rtnl_mutex); }
rtnl_trylock () {
  assigns \nothing;
  behavior taken: ensures \result == 1; effect is_free(&rtnl_mutex), lock(&rtnl_mutex), yield;
  behavior busy: ensures \result == 0;
}
rtnl_lock_killable () {
  assigns \nothing; effect sleep, yield;
  behavior taken: ensures \result == 0; effect lock(&rtnl_mutex);
  behavior interrupted: ensures \result == -4;
}
tty_lock (tty) { assigns \nothing; effect write(tty), lock(tty.legacy_mutex), sleep, yield; }
tty_unlock (tty) { assigns \nothing; effect write(tty), unlock(tty.legacy_mutex); }
tty_lock_interruptible (tty) {
  assigns \nothing; effect write(tty), sleep, yield;
  behavior taken: ensures \result == 0; effect lock(tty.legacy_mutex);
  behavior interrupted: ensures \result == -4;
}
console_lock () { assigns \nothing; effect acquire(&console_sem), sleep, yield; }
console_unlock () { assigns \nothing; effect release(&console_sem); }

// ---- RCU, interrupts and bottom halves ----

rcu_read_lock () { assigns \nothing; effect lock_nested(&rcu), enter_atomic(&rcu); }
rcu_read_unlock () { assigns \nothing; effect unlock(&rcu), leave_atomic(&rcu); }
pin_kill (pin) { effect escape(pin), unlock(&rcu), leave_atomic(&rcu); }
rcu_read_lock_bh () { assigns \nothing; effect lock_nested(&rcu_bh), enter_atomic(&local_bh); }
rcu_read_unlock_bh () { assigns \nothing; effect unlock(&rcu_bh), leave_atomic(&local_bh), bh_on; }
preempt_disable () { assigns \nothing; effect enter_atomic(&preempt_count); }
preempt_enable, __preempt_count_dec_and_test () { assigns \nothing; effect leave_atomic(&preempt_count); }
__preempt_count_add, preempt_count_add (n) { assigns \nothing; effect enter_atomic(&preempt_count) if n == 1; }
__preempt_count_sub, preempt_count_sub (n) { assigns \nothing; effect leave_atomic(&preempt_count) if n == 1; }
local_bh_disable () { assigns \nothing; effect enter_atomic(&local_bh); }
local_bh_enable () { assigns \nothing; effect leave_atomic(&local_bh), bh_on; }
local_irq_disable, arch_local_irq_disable () { assigns \nothing; effect irqs_off; }
local_irq_enable, arch_local_irq_enable () { assigns \nothing; effect irqs_on; }
local_irq_save, arch_local_irq_save (...) { assigns \nothing; effect irqs_save; }
local_irq_restore, arch_local_irq_restore (flags) { assigns \nothing; effect irqs_restore; }
// These also turn page faults off, so a copy from or to user space fails where it would sleep.
kmap_atomic, __kunmap_atomic (page) { assigns \nothing; }
// Code that asks whether it may sleep is left to know best.
preempt_count () { assigns \nothing; effect check_context; }
get_current () { assigns \nothing; ensures \result == &current; }

// ---- Sleeping ----

schedule, io_schedule, schedule_timeout, schedule_timeout_interruptible, schedule_timeout_killable,
schedule_timeout_uninterruptible, io_schedule_timeout, msleep, msleep_interruptible, ssleep,
usleep_range, usleep_range_state, _cond_resched, __might_sleep, might_resched, synchronize_rcu,
synchronize_rcu_expedited, synchronize_net, synchronize_irq, rcu_barrier (...)
  { effect sleep, yield; }
wait_for_completion, wait_for_completion_timeout, wait_for_completion_interruptible,
wait_for_completion_interruptible_timeout, wait_for_completion_killable, wait_for_completion_io,
flush_work, flush_delayed_work, cancel_work_sync, cancel_delayed_work_sync, flush_workqueue,
__flush_workqueue, destroy_workqueue, kthread_stop, synchronize_srcu, usb_kill_urb (object, ...)
  { effect write(object), escape(object), sleep, yield; }
copy_from_user, _copy_from_user (to, from, n) { assigns *to; effect write(to), sleep; }
copy_to_user, _copy_to_user (to, from, n) { assigns \nothing; effect read(from), sleep; }

// ---- Memory. 0x400 is __GFP_DIRECT_RECLAIM. ----

kmalloc, kzalloc, __kmalloc, kmalloc_node, kzalloc_node, __kmalloc_node, kvmalloc, kvzalloc,
kvmalloc_node, kvzalloc_node, kmem_cache_alloc, kmem_cache_zalloc, kmem_cache_alloc_node,
kmalloc_noprof, kzalloc_noprof, kmem_cache_alloc_noprof (size, flags, ...) {
  assigns \nothing; ensures \fresh(\result); ensures \result >= 0;
  effect sleep if flags & 0x400, allocate(\result);
}
kcalloc, kmalloc_array, kcalloc_node, kmalloc_array_node, kvcalloc, kvmalloc_array,
kmalloc_array_noprof (n, size, flags, ...) {
  assigns \nothing; ensures \fresh(\result); ensures \result >= 0;
  effect sleep if flags & 0x400, allocate(\result);
}
kstrdup (s, flags) {
  assigns \nothing; ensures \fresh(\result); ensures \result >= 0;
  effect read(s), sleep if flags & 0x400, allocate(\result);
}
kmemdup, kmemdup_nul, kstrndup, kvmemdup, kmemdup_noprof (p, n, flags) {
  assigns \nothing; ensures \fresh(\result); ensures \result >= 0;
  effect read(p), share_contents(p), sleep if flags & 0x400, allocate(\result);
}
kasprintf (flags, format, ...) {
  assigns \nothing; ensures \fresh(\result); ensures \result >= 0;
  effect read(...), sleep if flags & 0x400, allocate(\result);
}
vmalloc, vzalloc, vmalloc_user, vmalloc_node, vzalloc_node, vcalloc, vmalloc_array (...)
  { assigns \nothing; ensures \fresh(\result); ensures \result >= 0; effect sleep, allocate(\result); }
// These return an error number in place of null.
memdup_user, vmemdup_user, memdup_user_nul, strndup_user (p, n) {
  assigns \nothing; ensures \fresh(\result); ensures \result >= -4095 && \result != 0;
  effect sleep, allocate(\result) if \result > 0;
}
krealloc (p, size, flags) {
  assigns \nothing; effect sleep if flags & 0x400;
  behavior moved: ensures \fresh(\result); ensures \result > 0;
    effect share_contents(p), free(p), allocate(\result);
  behavior failed: ensures \result == 0;
}
kfree, kvfree, vfree, kfree_sensitive, kzfree, kvfree_sensitive, vfree_atomic (p, ...)
  { assigns \nothing; effect free(p); }
__get_free_pages, get_zeroed_page (flags, ...) {
  assigns \nothing; ensures \fresh(\result); ensures \result >= 0;
  effect sleep if flags & 0x400, allocate(\result);
}
free_pages (address, order) { assigns \nothing; effect free(address); }
alloc_skb, __alloc_skb (size, flags, ...) {
  assigns \nothing; ensures \fresh(\result); ensures \result >= 0;
  effect sleep if flags & 0x400, allocate(\result);
}
kfree_skb, kfree_skb_reason, consume_skb (skb, ...) { assigns \nothing; effect free(skb); }
// With a second reference, freeing a buffer may not be the end of it.
get_file (f) { assigns \nothing; effect write(f); ensures \result == f; }
skb_get (skb) { assigns \nothing; ensures \result == skb; effect count_references(skb); }
// Who drops a reference that is not the last leaves the object to the other holders.
atomic_dec_and_test, refcount_dec_and_test (count) { assigns *count; effect write(count), escape(count); }
kmem_cache_free, devm_kfree (owner, p) { assigns \nothing; effect free(p); }
// Freed later, once every reader is done.
kvfree_call_rcu, call_rcu (head, ...) { assigns \nothing; effect escape(head), escape(...); }

// ---- Functions that only look at their arguments ----

printk, _printk, _printk_deferred, __warn_printk, _dev_emerg, _dev_crit, _dev_alert, _dev_err,
_dev_warn, _dev_notice, _dev_info, _dev_printk, dev_printk, dev_err, dev_warn, dev_info,
netdev_err, netdev_warn, netdev_info, netdev_printk, __dynamic_pr_debug, __dynamic_dev_dbg,
seq_printf, seq_puts (subject, ...)
  { assigns \nothing; effect read(subject), read(...); }
scnprintf, strscpy, strlcpy, strlcat, sysfs_emit, memzero_explicit (to, ...)
  { assigns *to; effect write(to), read(...); }
// Addresses count as positive, so that these say the same in every word size.
IS_ERR (p) { assigns \nothing; assumes p >= -4095; ensures \result == (p < 0); }
IS_ERR_OR_NULL (p) { assigns \nothing; assumes p >= -4095; ensures \result == (p <= 0); }
ERR_PTR (error) { assigns \nothing; assumes error >= -4095 && error <= 0; ensures \result == error; }
// The tracer's own functions are no tracepoints.
fallback trace_event_*, trace_probe_*, trace_seq_*, trace_array_*, trace_buffer_*, trace_parser_*,
trace_kprobe_*, trace_uprobe_*, trace_pid_*, trace_get_user (...) { effect escape(...); }
// Tracepoints record the address of an object that may be gone.
trace_* (...) { assigns \nothing; }
