vigil-spec 1
// java.util, for proofs. Ghost parts hold what the JDK keeps private: *collection.size,
// *optional.isPresent, *iterator.remaining. Comparing elements is taken to change nothing.
// A list or map remembers the element last put into it as *this.kept. *this.keptAt is 0 if there is
// none; else its index plus 1, or for a map how *this.key is compared: 1 by identity, 2 by value.
// "this instanceof" asks for the class that the object is known to have, or else is declared to.

// ---- Objects and arrays ----

java.util.Objects.requireNonNull (object, ...) {
  precise; requires object != null; assigns \nothing; ensures \result == object;
  signals java.lang.NullPointerException;
}
java.util.Objects.requireNonNullElse (object, otherwise) {
  precise; requires object != null || otherwise != null; assigns \nothing;
  ensures \result == (object != null ? object : otherwise);
  signals java.lang.NullPointerException;
}
java.util.Objects.isNull (object) { precise; assigns \nothing; ensures \result == (object == null); }
java.util.Objects.nonNull (object) { precise; assigns \nothing; ensures \result == (object != null); }
java.util.Objects.equals, java.util.Objects.deepEquals (a, b)
  { assigns \nothing; ensures a == b ==> \result; ensures \result ==> (a == null) == (b == null); }
java.util.Objects.hash, java.util.Objects.hashCode (object) { assigns \nothing; }
java.util.Objects.toString, java.util.Arrays.toString (object) { assigns \nothing; ensures \result != null; }
java.util.Objects.checkIndex (index, n) {
  precise; requires index >= 0 && index < n; assigns \nothing; ensures \result == index;
  signals java.lang.IndexOutOfBoundsException;
}
java.util.Objects.checkFromToIndex (from, to, n) {
  precise; requires from >= 0 && from <= to && to <= n; assigns \nothing; ensures \result == from;
  signals java.lang.IndexOutOfBoundsException;
}
java.util.Objects.checkFromIndexSize (from, size, n) {
  precise; requires from >= 0 && size >= 0 && size <= n - from; assigns \nothing; ensures \result == from;
  signals java.lang.IndexOutOfBoundsException;
}
java.util.Arrays.copyOf (array, n, ...) {
  requires array != null; requires n >= 0; assigns \nothing;
  ensures \result != null; ensures \length(\result) == n; effect escape(array);
  signals java.lang.NegativeArraySizeException;
}
java.util.Arrays.copyOfRange (array, from, to, ...) {
  requires array != null; requires from >= 0 && from <= to && from <= \length(array); assigns \nothing;
  ensures \result != null; ensures \length(\result) == to - from; effect escape(array);
  signals java.lang.ArrayIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.util.Arrays.fill (array, value) {
  precise; requires array != null; assigns \nothing; effect fill(array, value, \length(array));
  signals java.lang.NullPointerException;
}
java.util.Arrays.fill (array, from, to, value) {
  requires array != null; requires from >= 0 && from <= to && to <= \length(array);
  assigns *array; effect escape(value);
  signals java.lang.ArrayIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.util.Arrays.sort (array) {
  requires array != null; assigns *array;
  signals java.lang.NullPointerException;
}
java.util.Arrays.asList (array) {
  requires array != null; assigns \nothing;
  ensures \result != null; ensures *\result.size == \length(array); effect escape(array);
  signals java.lang.NullPointerException;
}
java.util.Arrays.binarySearch (array, key) {
  requires array != null; assigns \nothing; ensures \result >= -\length(array) - 1 && \result < \length(array);
  signals java.lang.NullPointerException;
}
java.util.Arrays.equals (a, from, to, b, start, end) {
  requires a != null; requires from >= 0 && from <= to && to <= \length(a);
  requires b != null; requires start >= 0 && start <= end && end <= \length(b); assigns \nothing;
  signals java.lang.ArrayIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.util.Arrays.equals (a, b) { assigns \nothing; }
java.util.Arrays.hashCode, java.util.Arrays.deepEquals, java.util.Arrays.deepHashCode (...)
  { assigns \nothing; }

// ---- Collections and maps ----

java.util.ArrayList.new, java.util.LinkedList.new, java.util.Vector.new, java.util.Stack.new,
java.util.ArrayDeque.new, java.util.PriorityQueue.new, java.util.HashSet.new, java.util.LinkedHashSet.new,
java.util.HashMap.new, java.util.LinkedHashMap.new,
java.util.Hashtable.new, java.util.IdentityHashMap.new, java.util.concurrent.ConcurrentHashMap.new,
java.util.concurrent.CopyOnWriteArrayList.new (this) {
  precise; assigns *this.size; ensures *this.size == 0;
  assigns *this.keptAt; ensures *this.keptAt == 0;
}
java.util.TreeSet.new, java.util.TreeMap.new (this) {
  precise; assigns *this.size, *this.keptAt, *this.comparator;
  ensures *this.size == 0; ensures *this.keptAt == 0; ensures *this.comparator == 0;
}
java.util.ArrayList.new, java.util.Vector.new, java.util.HashSet.new, java.util.LinkedHashSet.new,
java.util.HashMap.new, java.util.LinkedHashMap.new, java.util.Hashtable.new (this, int capacity, ...) {
  precise; requires capacity >= 0; assigns *this.size; ensures *this.size == 0;
  signals java.lang.IllegalArgumentException;
  assigns *this.keptAt; ensures *this.keptAt == 0;
}
java.util.ArrayList.new, java.util.LinkedList.new, java.util.Vector.new, java.util.ArrayDeque.new
(this, java.util.Collection other) {
  requires other != null; assigns *this.size; ensures *this.size == *other.size;
  signals java.lang.NullPointerException;
  assigns *this.keptAt; ensures *this.keptAt == 0;
}
java.util.Collection.size, java.util.Map.size (this)
  { precise; assigns \nothing; ensures \result == *this.size; ensures *this.size >= 0 && *this.size <= INT_MAX; }
java.util.Collection.isEmpty, java.util.Map.isEmpty (this)
  { precise; assigns \nothing; ensures \result == (*this.size == 0); ensures *this.size >= 0; }
java.util.Stack.empty (this)
  { precise; assigns \nothing; ensures \result == (*this.size == 0); ensures *this.size >= 0; }
java.util.Collection.clear, java.util.Map.clear (this) {
  precise; assigns *this.size; ensures *this.size == 0;
  assigns *this.keptAt; ensures *this.keptAt == 0;
}
java.util.Collection.contains, java.util.Map.containsKey (this, key) {
  requires this instanceof java.util.Hashtable || this instanceof java.util.concurrent.ConcurrentHashMap ==> key != null;
  requires this instanceof java.util.TreeMap || this instanceof java.util.TreeSet ==> key != null || *this.comparator != 0;
  signals java.lang.NullPointerException;
  assigns \nothing; ensures \result ==> *this.size > 0;
}
java.util.Map.containsValue (this, value) {
  requires this instanceof java.util.Hashtable || this instanceof java.util.concurrent.ConcurrentHashMap ==> value != null;
  signals java.lang.NullPointerException;
  assigns \nothing; ensures \result ==> *this.size > 0;
}
java.util.List.add (this, element) {
  precise; assigns *this.size; ensures \old(*this.size) >= 0; ensures *this.size == \old(*this.size) + 1;
  effect escape(element);
  assigns *this.keptAt, *this.kept; ensures *this.keptAt == \old(*this.size) + 1; ensures *this.kept == element;
}
java.util.Deque.addFirst, java.util.Deque.addLast, java.util.Deque.push, java.util.Stack.push,
java.util.Vector.addElement, java.util.ArrayDeque.add, java.util.PriorityQueue.add (this, element) {
  requires this instanceof java.util.ArrayDeque || this instanceof java.util.PriorityQueue || this instanceof java.util.concurrent.BlockingQueue
    || this instanceof java.util.concurrent.ConcurrentLinkedQueue || this instanceof java.util.concurrent.ConcurrentLinkedDeque ==> element != null;
  signals java.lang.NullPointerException;
  precise; assigns *this.size; ensures \old(*this.size) >= 0; ensures *this.size == \old(*this.size) + 1;
  effect escape(element);
  assigns *this.keptAt; ensures *this.keptAt == 0;
}
java.util.Queue.offer, java.util.Deque.offerFirst, java.util.Deque.offerLast, java.util.concurrent.BlockingQueue.put (this, element, ...) {
  requires this instanceof java.util.ArrayDeque || this instanceof java.util.PriorityQueue || this instanceof java.util.concurrent.BlockingQueue
    || this instanceof java.util.concurrent.ConcurrentLinkedQueue || this instanceof java.util.concurrent.ConcurrentLinkedDeque ==> element != null;
  signals java.lang.NullPointerException;
  effect escape(this), escape(element);
}
java.util.Collection.add (this, element) {
  requires this instanceof java.util.ArrayDeque || this instanceof java.util.PriorityQueue || this instanceof java.util.concurrent.BlockingQueue
    || this instanceof java.util.concurrent.ConcurrentLinkedQueue || this instanceof java.util.concurrent.ConcurrentLinkedDeque ==> element != null;
  requires this instanceof java.util.TreeSet ==> element != null || *this.comparator != 0;
  signals java.lang.NullPointerException;
  assigns *this.size; ensures *this.size > 0 && *this.size >= \old(*this.size) && *this.size <= \old(*this.size) + 1; effect escape(element);
  assigns *this.keptAt; ensures *this.keptAt == 0;
}
java.util.Collection.remove, java.util.Map.remove (this, java.lang.Object key) {
  requires this instanceof java.util.Hashtable || this instanceof java.util.concurrent.ConcurrentHashMap ==> key != null;
  requires this instanceof java.util.TreeMap || this instanceof java.util.TreeSet ==> key != null || *this.comparator != 0;
  signals java.lang.NullPointerException;
  assigns *this.size; ensures *this.size >= 0 && *this.size >= \old(*this.size) - 1 && *this.size <= \old(*this.size);
  assigns *this.keptAt; ensures *this.keptAt == 0;
}
java.util.List.add (this, index, element) {
  precise; requires index >= 0 && index <= *this.size;
  assigns *this.size; ensures *this.size == \old(*this.size) + 1;
  effect escape(element);
  signals java.lang.IndexOutOfBoundsException;
  assigns *this.keptAt, *this.kept; ensures *this.keptAt == index + 1; ensures *this.kept == element;
}
java.util.List.get, java.util.Vector.elementAt (this, index) {
  requires index >= 0 && index < *this.size; assigns \nothing;
  signals java.lang.IndexOutOfBoundsException;
  behavior kept: assumes \fresh(this) && *this.keptAt == index + 1; ensures \result == \old(*this.kept);
  behavior other: assumes !(\fresh(this) && *this.keptAt == index + 1);
}
java.util.List.set (this, index, element) {
  requires index >= 0 && index < *this.size; assigns \nothing; effect escape(element);
  signals java.lang.IndexOutOfBoundsException;
  assigns *this.keptAt, *this.kept; ensures *this.keptAt == index + 1; ensures *this.kept == element;
}
java.util.List.remove (this, int index) {
  requires index >= 0 && index < *this.size; assigns *this.size; ensures *this.size == \old(*this.size) - 1;
  signals java.lang.IndexOutOfBoundsException;
  assigns *this.keptAt; ensures *this.keptAt == 0;
  behavior kept: assumes \fresh(this) && *this.keptAt == index + 1; ensures \result == \old(*this.kept);
  behavior other: assumes !(\fresh(this) && *this.keptAt == index + 1);
}
java.util.List.indexOf, java.util.List.lastIndexOf (this, element)
  { assigns \nothing; ensures \result == -1 || (\result >= 0 && \result < *this.size); }
java.util.List.getFirst, java.util.List.getLast, java.util.Deque.getFirst, java.util.Deque.getLast,
java.util.Queue.element, java.util.SortedSet.first, java.util.SortedSet.last,
java.util.SortedMap.firstKey, java.util.SortedMap.lastKey (this) {
  requires *this.size > 0; assigns \nothing;
  signals java.util.NoSuchElementException;
}
java.util.List.removeFirst, java.util.List.removeLast, java.util.Deque.removeFirst, java.util.Deque.removeLast,
java.util.Queue.remove, java.util.Deque.pop (this) {
  requires *this.size > 0; assigns *this.size; ensures *this.size == \old(*this.size) - 1;
  signals java.util.NoSuchElementException;
  assigns *this.keptAt; ensures *this.keptAt == 0;
}
java.util.Stack.peek (this) {
  requires *this.size > 0; assigns \nothing;
  signals java.util.EmptyStackException;
}
java.util.Stack.pop (this) {
  requires *this.size > 0; assigns *this.size; ensures *this.size == \old(*this.size) - 1;
  signals java.util.EmptyStackException;
  assigns *this.keptAt; ensures *this.keptAt == 0;
}
// The result is null only where the collection is known to be empty; otherwise it is an input.
java.util.Queue.peek (this) { assigns \nothing; ensures *this.size == 0 ==> \result == null; }
java.util.Queue.poll (this) {
  assigns *this.size; ensures *this.size == \max(\old(*this.size) - 1, 0); ensures \old(*this.size) == 0 ==> \result == null;
  assigns *this.keptAt; ensures *this.keptAt == 0;
}
java.util.Map.get (this, key) {
  requires this instanceof java.util.Hashtable || this instanceof java.util.concurrent.ConcurrentHashMap ==> key != null;
  requires this instanceof java.util.TreeMap || this instanceof java.util.TreeSet ==> key != null || *this.comparator != 0;
  signals java.lang.NullPointerException;
  assigns \nothing; ensures *this.size == 0 ==> \result == null;
  behavior kept: assumes \fresh(this) && *this.keptAt == (key instanceof java.lang.Integer ? 2 : 1)
    && *this.key == (key instanceof java.lang.Integer ? *key.value : key); ensures \result == \old(*this.kept);
  behavior other: assumes !(\fresh(this) && *this.keptAt == (key instanceof java.lang.Integer ? 2 : 1)
    && *this.key == (key instanceof java.lang.Integer ? *key.value : key));
}
java.util.Map.getOrDefault (this, key, otherwise) {
  requires this instanceof java.util.Hashtable || this instanceof java.util.concurrent.ConcurrentHashMap ==> key != null;
  requires this instanceof java.util.TreeMap || this instanceof java.util.TreeSet ==> key != null || *this.comparator != 0;
  signals java.lang.NullPointerException;
  assigns \nothing; effect escape(otherwise);
}
java.util.Map.put (this, key, value) {
  requires this instanceof java.util.Hashtable || this instanceof java.util.concurrent.ConcurrentHashMap ==> key != null;
  requires this instanceof java.util.TreeMap || this instanceof java.util.TreeSet ==> key != null || *this.comparator != 0;
  requires this instanceof java.util.Hashtable || this instanceof java.util.concurrent.ConcurrentHashMap ==> value != null;
  signals java.lang.NullPointerException;
  assigns *this.size; ensures *this.size > 0 && *this.size >= \old(*this.size) && *this.size <= \old(*this.size) + 1;
  effect escape(key), escape(value);
  assigns *this.keptAt, *this.kept; ensures *this.keptAt == (key instanceof java.lang.Integer ? 2 : 1); ensures *this.kept == value;
  assigns *this.key; ensures *this.key == (key instanceof java.lang.Integer ? *key.value : key);
}
java.util.Map.putIfAbsent (this, key, value) {
  requires this instanceof java.util.Hashtable || this instanceof java.util.concurrent.ConcurrentHashMap ==> key != null;
  requires this instanceof java.util.TreeMap || this instanceof java.util.TreeSet ==> key != null || *this.comparator != 0;
  requires this instanceof java.util.Hashtable || this instanceof java.util.concurrent.ConcurrentHashMap ==> value != null;
  signals java.lang.NullPointerException;
  assigns *this.size; ensures *this.size > 0 && *this.size >= \old(*this.size) && *this.size <= \old(*this.size) + 1;
  effect escape(key), escape(value);
  assigns *this.keptAt; ensures *this.keptAt == 0;
}
java.util.Map.keySet, java.util.Map.values, java.util.Map.entrySet (this) {
  assigns *this.keptAt; ensures *this.keptAt == 0;
  ensures \result != null; ensures *\result.size == *this.size; effect escape(this);
}
java.util.Map.Entry.getKey, java.util.Map.Entry.getValue (this) { assigns \nothing; }
java.util.Collection.toArray (this)
  { assigns \nothing; ensures \result != null; ensures \length(\result) == *this.size; }
java.util.Collection.toArray (this, array) {
  requires array != null; ensures \result != null;
  signals java.lang.NullPointerException;
}
java.util.Collection.stream, java.util.Collection.spliterator (this)
  { assigns \nothing; ensures \result != null; effect escape(this); }
java.util.Collection.iterator (this)
  { assigns \nothing; ensures \result != null; ensures *\result.remaining == *this.size; effect escape(this); }
java.util.Collections.emptyList, java.util.Collections.emptySet, java.util.Collections.emptyMap, java.util.List.of,
java.util.Set.of, java.util.Map.of () { assigns \nothing; ensures \result != null; ensures *\result.size == 0; }
java.util.Collections.singleton, java.util.Collections.singletonList (element)
  { assigns \nothing; ensures \result != null; ensures *\result.size == 1; effect escape(element); }
java.util.List.of, java.util.Set.of, java.util.Map.of (first, second, ...) {
  underapprox requires; requires first != null; requires second != null;
  assigns \nothing; ensures \result != null; effect escape(first), escape(second), escape(...);
  signals java.lang.NullPointerException;
}
java.util.List.of, java.util.List.copyOf, java.util.Set.of, java.util.Set.copyOf, java.util.Map.copyOf,
java.util.Collections.unmodifiable*, java.util.Collections.synchronized* (source) {
  requires source != null; assigns \nothing; ensures \result != null; effect escape(source);
  signals java.lang.NullPointerException;
}
// An iterator may be the user's, and do anything as it moves on.
java.util.Iterator.hasNext (this) { assigns \nothing; ensures \result == (*this.remaining > 0); }
java.util.Iterator.next (this) {
  requires *this.remaining > 0; assigns *this.remaining; ensures *this.remaining == \old(*this.remaining) - 1;
  signals java.util.NoSuchElementException;
}

// ---- Optional ----

java.util.Optional.empty, java.util.OptionalInt.empty, java.util.OptionalLong.empty, java.util.OptionalDouble.empty ()
  { precise; assigns \nothing; ensures \result != null; ensures *\result.isPresent == 0; }
java.util.Optional.of (value) {
  precise; requires value != null; assigns \nothing;
  ensures \result != null; ensures *\result.isPresent == 1; effect escape(value);
  signals java.lang.NullPointerException;
}
java.util.OptionalInt.of, java.util.OptionalLong.of, java.util.OptionalDouble.of (value)
  { precise; assigns \nothing; ensures \result != null; ensures *\result.isPresent == 1; }
java.util.Optional.ofNullable (value) {
  precise; assigns \nothing; ensures \result != null; ensures *\result.isPresent == (value != null); effect escape(value);
}
java.util.Optional.isPresent, java.util.OptionalInt.isPresent, java.util.OptionalLong.isPresent,
java.util.OptionalDouble.isPresent (this) { precise; assigns \nothing; ensures \result == (*this.isPresent != 0); }
java.util.Optional.isEmpty, java.util.OptionalInt.isEmpty, java.util.OptionalLong.isEmpty,
java.util.OptionalDouble.isEmpty (this) { precise; assigns \nothing; ensures \result == (*this.isPresent == 0); }
java.util.Optional.get, java.util.Optional.orElseThrow (this) {
  requires *this.isPresent != 0; assigns \nothing; ensures \result != null;
  signals java.util.NoSuchElementException;
}
java.util.OptionalInt.getAsInt, java.util.OptionalLong.getAsLong, java.util.OptionalDouble.getAsDouble (this) {
  requires *this.isPresent != 0; assigns \nothing;
  signals java.util.NoSuchElementException;
}
java.util.Optional.orElse (this, otherwise) {
  assigns \nothing; ensures *this.isPresent != 0 ==> \result != null;
  ensures *this.isPresent == 0 ==> \result == otherwise; effect escape(otherwise);
}
java.util.Optional.map, java.util.Optional.flatMap, java.util.Optional.filter, java.util.Optional.or,
java.util.Optional.orElseThrow (this, function) {
  requires function != null; ensures \result != null;
  signals java.lang.NullPointerException;
}

// ---- Arbitrary values ----

java.util.Random.new (this, ...) { assigns \nothing; }
java.util.concurrent.ThreadLocalRandom.current () { assigns \nothing; ensures \result != null; }
java.util.Random.nextInt, java.util.Random.nextLong, java.util.Random.nextBoolean,
java.util.random.RandomGenerator.nextInt, java.util.random.RandomGenerator.nextLong,
java.util.random.RandomGenerator.nextBoolean, java.util.concurrent.ThreadLocalRandom.nextInt,
java.util.concurrent.ThreadLocalRandom.nextLong, java.util.concurrent.ThreadLocalRandom.nextBoolean,
java.util.SplittableRandom.nextInt, java.util.SplittableRandom.nextLong, java.util.SplittableRandom.nextBoolean (this)
  { precise; assigns \nothing; }
java.util.Random.nextInt, java.util.Random.nextLong, java.util.random.RandomGenerator.nextInt,
java.util.random.RandomGenerator.nextLong, java.util.concurrent.ThreadLocalRandom.nextInt,
java.util.concurrent.ThreadLocalRandom.nextLong, java.util.SplittableRandom.nextInt,
java.util.SplittableRandom.nextLong (this, bound) {
  precise; requires bound > 0; assigns \nothing; ensures \result >= 0 && \result < bound;
  signals java.lang.IllegalArgumentException;
}
java.util.Random.nextInt, java.util.Random.nextLong, java.util.random.RandomGenerator.nextInt,
java.util.random.RandomGenerator.nextLong, java.util.concurrent.ThreadLocalRandom.nextInt,
java.util.concurrent.ThreadLocalRandom.nextLong, java.util.SplittableRandom.nextInt,
java.util.SplittableRandom.nextLong (this, from, to) {
  precise; requires from < to; assigns \nothing; ensures \result >= from && \result < to;
  signals java.lang.IllegalArgumentException;
}
java.util.Random.nextDouble, java.util.Random.nextFloat, java.util.Random.nextGaussian (this) { assigns \nothing; }
java.util.Scanner.nextInt, java.util.Scanner.nextLong, java.util.Scanner.nextShort, java.util.Scanner.nextByte,
java.util.Scanner.nextBoolean (this) { precise; assigns \nothing; }
java.util.Scanner.next, java.util.Scanner.nextLine (this) { assigns \nothing; ensures \result != null; }
java.util.Properties.getProperty (this, name)
  { requires name != null; assigns \nothing; signals java.lang.NullPointerException; }

// ---- Locks and logs ----

java.util.concurrent.locks.Lock.lock, java.util.concurrent.locks.Lock.lockInterruptibly,
java.util.concurrent.locks.Lock.tryLock, java.util.concurrent.locks.Condition.await* (this, ...) { assigns \nothing; effect yield; }
java.util.concurrent.locks.Lock.unlock (this) { assigns \nothing; }
java.util.concurrent.locks.ReadWriteLock.readLock, java.util.concurrent.locks.ReadWriteLock.writeLock,
java.util.concurrent.locks.Lock.newCondition (this) { assigns \nothing; ensures \result != null; }
java.util.logging.Logger.log, java.util.logging.Logger.severe, java.util.logging.Logger.warning,
java.util.logging.Logger.info, java.util.logging.Logger.fine, java.util.logging.Logger.finer,
java.util.logging.Logger.finest, java.util.logging.Logger.isLoggable (this, ...) { assigns \nothing; }
java.util.logging.Logger.getLogger (name) { assigns \nothing; ensures \result != null; }
