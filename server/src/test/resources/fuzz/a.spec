vigil-spec 1
f (p, n, ...) {
  requires \valid(p) && 0 <= n < 10 && p->key != -1;
  assigns p->key;
  behavior taken: ensures \fresh(\result); effect allocate(\result);
  behavior busy: ensures \result == 0 && p->key == \old(p->key) + (n ? 1 : 2);
}
