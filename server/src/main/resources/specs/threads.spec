vigil-spec 1
// POSIX threads and C11 threads. Locking a mutex is taken to succeed, as nearly all code assumes.

pthread_mutex_lock, pthread_spin_lock, pthread_rwlock_wrlock, mtx_lock (l)
  { assigns \nothing; ensures \result == 0; effect write(l), lock(l), yield; }
pthread_rwlock_rdlock (l)
  { assigns \nothing; ensures \result == 0; effect write(l), lock_nested(l), yield; }
pthread_mutex_unlock, pthread_spin_unlock, pthread_rwlock_unlock, mtx_unlock (l)
  { assigns \nothing; ensures \result == 0; effect write(l), unlock(l); }
pthread_mutex_trylock, pthread_mutex_timedlock, pthread_mutex_clocklock, pthread_spin_trylock,
pthread_rwlock_trywrlock, pthread_rwlock_timedwrlock, mtx_trylock, mtx_timedlock (l, ...) {
  assigns \nothing; effect write(l);
  behavior taken: ensures \result == 0; effect is_free(l), lock(l), yield;
  behavior busy: ensures \result > 0;
}
pthread_rwlock_tryrdlock, pthread_rwlock_timedrdlock (l, ...) {
  assigns \nothing; effect write(l);
  behavior taken: ensures \result == 0; effect is_shareable(l), lock_nested(l), yield;
  behavior busy: ensures \result > 0;
}
pthread_mutex_init (l, attributes)
  { assigns \nothing; effect write(l), init_lock(l), recursive(l) if attributes != 0; }
// 1 is mtx_recursive.
mtx_init (l, type) { assigns \nothing; effect write(l), init_lock(l), recursive(l) if type & 1; }
pthread_spin_init, pthread_rwlock_init (l, ...) { assigns \nothing; effect write(l), init_lock(l); }
pthread_mutex_destroy, pthread_spin_destroy, pthread_rwlock_destroy, pthread_cond_destroy,
pthread_cond_init, pthread_cond_signal, pthread_cond_broadcast, mtx_destroy, cnd_init, cnd_destroy,
cnd_signal, cnd_broadcast, sem_init, sem_destroy (object, ...)
  { assigns \nothing; effect write(object); }
pthread_cond_wait, pthread_cond_timedwait, pthread_cond_clockwait, cnd_wait, cnd_timedwait (c, l, ...)
  { assigns *l; effect write(c), unlock(l), lock(l), yield; }

sem_wait (s) { assigns \nothing; ensures \result == 0; effect write(s), acquire(s), yield; }
sem_trywait, sem_timedwait (s, ...) {
  assigns \nothing; effect write(s);
  behavior taken: ensures \result == 0; effect acquire(s), yield;
  behavior busy: ensures \result == -1;
}
sem_post (s) { assigns \nothing; effect write(s), release(s); }

pthread_create (id, attributes, routine, argument) { effect thread(routine), escape(argument); }
thrd_create (id, routine, argument) { effect thread(routine), escape(argument); }

// A function with no known body whose name speaks of locks may take or drop any that it can reach.
fallback *_lock, *_lock_*, lock_*, *_unlock, *_unlock_*, unlock_*, *_trylock, *_trylock_*, trylock_*, *_relock (...)
  { effect forget(...), escape(...), yield; }
