vigil-spec 1
// java.lang, for proofs. Ghost parts hold what the JDK keeps private: *box.value, *builder.length.
// An argument check that throws is a precondition.

// ---- Objects ----

java.lang.Object.new, java.lang.Object.monitorExit, java.lang.Object.notify, java.lang.Object.notifyAll (this)
  { precise; assigns \nothing; }
java.lang.Object.monitorEnter (this) { precise; assigns \nothing; effect yield; }
java.lang.Object.wait (this, ...) { assigns \nothing; effect yield; }
java.lang.Object.getClass, java.lang.Object.toString (this) { assigns \nothing; ensures \result != null; }
// What an array's clone() does once it has allocated the copy.
java.lang.Object.copyElements (to, from, n) { precise; assigns to[0 .. n - 1]; effect copy(to, from, n); }
java.lang.Object.hashCode (this) { assigns \nothing; }
java.lang.Object.equals (this, other)
  { assigns \nothing; ensures other == null ==> !\result; ensures other == this ==> \result; }
java.lang.Enum.equals (this, other) { precise; assigns \nothing; ensures \result == (this == other); }
java.lang.Enum.name (this) { assigns \nothing; ensures \result != null; }
java.lang.Enum.ordinal (this) { assigns \nothing; ensures \result >= 0; }
java.lang.Enum.new, java.lang.Record.new (this, ...) { assigns \nothing; }
java.lang.Class.getName, java.lang.Class.getSimpleName, java.lang.Class.getTypeName (this)
  { assigns \nothing; ensures \result != null; }
java.lang.Class.isInstance (this, object) { assigns \nothing; ensures object == null ==> !\result; }
java.lang.Class.cast (this, object) { underapprox requires; assigns \nothing; ensures \result == object; }
java.lang.Class.isAssignableFrom (this, other) {
  requires other != null; assigns \nothing;
  signals java.lang.NullPointerException;
}
java.lang.Class.isArray, java.lang.Class.isInterface, java.lang.Class.isPrimitive,
java.lang.Class.desiredAssertionStatus (this, ...) { assigns \nothing; }
java.lang.Throwable.addSuppressed (this, other) {
  requires other != null; assigns \nothing; effect escape(other);
  signals java.lang.NullPointerException;
}
java.lang.Throwable.new, java.lang.Throwable.initCause (this, ...)
  { assigns \nothing; effect escape(...); }
java.lang.Throwable.getMessage, java.lang.Throwable.getCause, java.lang.Throwable.printStackTrace (this)
  { assigns \nothing; }
java.lang.Thread.currentThread () { assigns \nothing; ensures \result != null; }
java.lang.Iterable.iterator (this) { assigns \nothing; ensures \result != null; effect escape(this); }

// ---- Strings ----

java.lang.String.length (this) { precise; assigns \nothing; ensures \result == \length(this); }
java.lang.String.isEmpty (this) { precise; assigns \nothing; ensures \result == (\length(this) == 0); }
java.lang.String.charAt, java.lang.String.codePointAt (this, index) {
  requires index >= 0 && index < \length(this); assigns \nothing; ensures \result >= 0;
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.String.substring (this, from) {
  requires from >= 0 && from <= \length(this); assigns \nothing;
  ensures \result != null; ensures \length(\result) == \length(this) - from;
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.String.substring, java.lang.String.subSequence (this, from, to) {
  requires from >= 0 && from <= to && to <= \length(this); assigns \nothing;
  ensures \result != null; ensures \length(\result) == to - from;
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.String.indexOf (this, part, from, to) {
  requires from >= 0 && from <= to && to <= \length(this); underapprox requires;
  assigns \nothing; ensures \result == -1 || (\result >= from && \result <= to);
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.String.indexOf, java.lang.String.lastIndexOf (this, int c, ...)
  { assigns \nothing; ensures \result >= -1 && \result < \length(this); }
java.lang.String.indexOf, java.lang.String.lastIndexOf (this, part, ...) {
  requires part != null; assigns \nothing;
  ensures \result == -1 || (\result >= 0 && \result <= \length(this) - \length(part));
  signals java.lang.NullPointerException;
}
java.lang.String.startsWith, java.lang.String.endsWith (this, part) {
  requires part != null; assigns \nothing; ensures \result ==> \length(part) <= \length(this);
  signals java.lang.NullPointerException;
}
java.lang.String.equals, java.lang.String.equalsIgnoreCase (this, other) {
  assigns \nothing; ensures other == this ==> \result;
  ensures \result ==> other != null && \length(other) == \length(this);
}
java.lang.String.contains, java.lang.String.contentEquals, java.lang.String.matches, java.lang.String.compareTo,
java.lang.String.compareToIgnoreCase, java.lang.String.startsWith (this, other, ...) {
  requires other != null; assigns \nothing;
  signals java.lang.NullPointerException;
}
java.lang.String.concat (this, other) {
  requires other != null; assigns \nothing;
  ensures \result != null; ensures \length(\result) == \length(this) + \length(other);
  signals java.lang.NullPointerException;
}
java.lang.String.trim, java.lang.String.strip, java.lang.String.stripLeading, java.lang.String.stripTrailing (this)
  { assigns \nothing; ensures \result != null; ensures \length(\result) <= \length(this); }
java.lang.String.toCharArray, java.lang.String.intern (this)
  { assigns \nothing; ensures \result != null; ensures \length(\result) == \length(this); }
java.lang.String.toString (this) { precise; assigns \nothing; ensures \result == this; }
java.lang.String.split (this, pattern, ...) {
  requires pattern != null; assigns \nothing; ensures \result != null;
  signals java.lang.NullPointerException;
}
java.lang.String.repeat (this, n) {
  requires n >= 0; assigns \nothing; ensures \result != null;
  signals java.lang.IllegalArgumentException;
}
java.lang.String.replace (this, char from, char to) { assigns \nothing; ensures \result != null; }
java.lang.String.replace, java.lang.String.replaceAll, java.lang.String.replaceFirst (this, from, to) {
  requires from != null; requires to != null; assigns \nothing; ensures \result != null;
  signals java.lang.NullPointerException;
}
java.lang.String.toLowerCase, java.lang.String.toUpperCase, java.lang.String.getBytes (this, how) {
  requires how != null; assigns \nothing; ensures \result != null;
  signals java.lang.NullPointerException;
}
java.lang.String.join (separator, parts) {
  requires separator != null; requires parts != null; assigns \nothing; ensures \result != null;
  signals java.lang.NullPointerException;
}
java.lang.String.format (java.lang.String format, arguments) {
  requires format != null; assigns \nothing; ensures \result != null;
  signals java.lang.NullPointerException;
}
java.lang.String.valueOf, java.lang.String.copyValueOf (chars, from, n) {
  requires chars != null; requires from >= 0 && n >= 0 && from + n <= \length(chars);
  assigns \nothing; ensures \result != null; ensures \length(\result) == n;
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.String.valueOf (java.lang.Object value) { assigns \nothing; ensures \result != null; }
java.lang.String.valueOf, java.lang.String.copyValueOf (char[] chars) {
  requires chars != null; assigns \nothing; ensures \result != null; ensures \length(\result) == \length(chars);
  signals java.lang.NullPointerException;
}
java.lang.String.valueOf (value) { assigns \nothing; ensures \result != null; }
java.lang.String.toLowerCase, java.lang.String.toUpperCase, java.lang.String.getBytes, java.lang.String.chars,
java.lang.String.lines, java.lang.String.formatted, java.lang.String.format, java.lang.String.concatenate (...)
  { assigns \nothing; ensures \result != null; }
java.lang.String.getChars (this, from, to, target, at) {
  requires from >= 0 && from <= to && to <= \length(this);
  requires target != null; requires at >= 0 && at + to - from <= \length(target); assigns *target;
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.String.isBlank (this) { assigns \nothing; }
java.lang.String.regionMatches (this, at, other, from, n) {
  requires other != null; assigns \nothing;
  signals java.lang.NullPointerException;
}
java.lang.String.regionMatches (this, ignoresCase, at, other, from, n) {
  requires other != null; assigns \nothing;
  signals java.lang.NullPointerException;
}
java.lang.String.new (this, source, int from, int n, ...) {
  requires source != null; requires from >= 0 && n >= 0 && from + n <= \length(source); assigns \nothing;
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.String.new (this, source, ...) {
  requires source != null; assigns \nothing;
  signals java.lang.NullPointerException;
}
java.lang.String.new (this) { assigns \nothing; }
// A sequence that is no string may change, so these say nothing of its length.
java.lang.CharSequence.length (this) { assigns \nothing; ensures \result >= 0; }
java.lang.CharSequence.isEmpty (this) { assigns \nothing; }
java.lang.CharSequence.charAt (this, index) { underapprox requires; assigns \nothing; }
java.lang.CharSequence.subSequence (this, from, to) { underapprox requires; assigns \nothing; ensures \result != null; }

java.lang.StringBuilder.new, java.lang.StringBuffer.new (this)
  { precise; assigns *this.length; ensures *this.length == 0; }
java.lang.StringBuilder.new, java.lang.StringBuffer.new (this, int capacity) {
  precise; requires capacity >= 0; assigns *this.length; ensures *this.length == 0;
  signals java.lang.NegativeArraySizeException;
}
java.lang.StringBuilder.new, java.lang.StringBuffer.new (this, java.lang.String text) {
  precise; requires text != null; assigns *this.length; ensures *this.length == \length(text);
  signals java.lang.NullPointerException;
}
java.lang.StringBuilder.append, java.lang.StringBuffer.append (this, char c)
  { precise; assigns *this.length; ensures \result == this; ensures *this.length == \old(*this.length) + 1; }
java.lang.StringBuilder.append, java.lang.StringBuffer.append (this, java.lang.String text) {
  precise; assigns *this.length; ensures \result == this;
  ensures *this.length == \old(*this.length) + (text == null ? 4 : \length(text));
}
java.lang.StringBuilder.append, java.lang.StringBuffer.append (this, char[] chars) {
  requires chars != null; assigns *this.length; ensures \result == this;
  ensures *this.length == \old(*this.length) + \length(chars);
  signals java.lang.NullPointerException;
}
java.lang.StringBuilder.appendCodePoint, java.lang.StringBuffer.appendCodePoint (this, c) {
  requires c >= 0 && c <= 0x10ffff; assigns *this.length; ensures \result == this; ensures *this.length > \old(*this.length);
  signals java.lang.IllegalArgumentException;
}
java.lang.StringBuilder.append, java.lang.StringBuffer.append (this, value)
  { assigns *this.length; ensures \result == this; ensures *this.length >= \old(*this.length); }
java.lang.StringBuilder.append, java.lang.StringBuffer.append (this, java.lang.CharSequence text, from, to)
  { underapprox requires; assigns *this.length; ensures \result == this; ensures *this.length >= \old(*this.length); }
java.lang.StringBuilder.append, java.lang.StringBuffer.append (this, chars, from, n) {
  requires chars != null; requires from >= 0 && n >= 0 && from + n <= \length(chars);
  assigns *this.length; ensures \result == this; ensures *this.length == \old(*this.length) + n;
  signals java.lang.IndexOutOfBoundsException;
}
java.lang.StringBuilder.insert, java.lang.StringBuffer.insert (this, at, char[] chars, from, n) {
  requires at == 0 || (at > 0 && at <= *this.length);
  requires chars != null; requires from >= 0 && n >= 0 && from + n <= \length(chars);
  assigns *this.length; ensures \result == this; ensures *this.length == \old(*this.length) + n;
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.StringBuilder.insert, java.lang.StringBuffer.insert (this, at, ...) {
  requires at == 0 || (at > 0 && at <= *this.length);
  assigns *this.length; ensures \result == this; ensures *this.length >= \old(*this.length);
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.StringBuilder.replace, java.lang.StringBuffer.replace (this, from, to, text) {
  requires from >= 0 && from <= to; requires from == 0 || from <= *this.length; requires text != null;
  assigns *this.length; ensures \result == this;
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.StringBuilder.delete, java.lang.StringBuffer.delete (this, from, to) {
  requires from >= 0 && from <= to; requires from == 0 || from <= *this.length;
  assigns *this.length; ensures \result == this;
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.StringBuilder.deleteCharAt, java.lang.StringBuffer.deleteCharAt (this, index) {
  precise; requires index >= 0 && index < *this.length;
  assigns *this.length; ensures \result == this; ensures *this.length == \old(*this.length) - 1;
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.StringBuilder.reverse, java.lang.StringBuffer.reverse (this)
  { precise; assigns \nothing; ensures \result == this; }
java.lang.StringBuilder.length, java.lang.StringBuffer.length (this) {
  precise; assigns \nothing; ensures \result == *this.length; ensures *this.length >= 0 && *this.length <= INT_MAX;
}
java.lang.StringBuilder.setLength, java.lang.StringBuffer.setLength (this, n) {
  precise; requires n >= 0; assigns *this.length; ensures *this.length == n;
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.StringBuilder.charAt, java.lang.StringBuilder.setCharAt, java.lang.StringBuffer.charAt,
java.lang.StringBuffer.setCharAt (this, index, ...) {
  requires index >= 0 && index < *this.length; assigns \nothing;
  signals java.lang.StringIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
java.lang.StringBuilder.toString, java.lang.StringBuffer.toString (this)
  { assigns \nothing; ensures \result != null; ensures \length(\result) == *this.length; }

// ---- Boxes ----

java.lang.Integer.valueOf, java.lang.Integer.decode, java.lang.Long.valueOf, java.lang.Long.decode,
java.lang.Short.valueOf, java.lang.Short.decode, java.lang.Byte.valueOf, java.lang.Byte.decode,
java.lang.Double.valueOf, java.lang.Double.decode, java.lang.Float.valueOf, java.lang.Float.decode
(java.lang.String text, ...) {
  requires text != null; assigns \nothing; ensures \result != null;
  signals java.lang.NullPointerException;
}
java.lang.Boolean.valueOf (java.lang.String text) { assigns \nothing; ensures \result != null; }
java.lang.Integer.valueOf, java.lang.Long.valueOf, java.lang.Short.valueOf, java.lang.Byte.valueOf,
java.lang.Character.valueOf, java.lang.Boolean.valueOf (value)
  { precise; assigns \nothing; ensures \result != null; ensures *\result.value == value; }
java.lang.Double.valueOf, java.lang.Float.valueOf (value) { assigns \nothing; ensures \result != null; }
java.lang.Integer.new, java.lang.Long.new, java.lang.Short.new, java.lang.Byte.new, java.lang.Boolean.new
(this, java.lang.String text) { assigns \nothing; }
java.lang.Integer.new, java.lang.Long.new, java.lang.Short.new, java.lang.Byte.new, java.lang.Character.new,
java.lang.Boolean.new (this, value) { precise; assigns *this.value; ensures *this.value == value; }
java.lang.Integer.intValue, java.lang.Long.longValue, java.lang.Short.shortValue, java.lang.Byte.byteValue,
java.lang.Character.charValue, java.lang.Boolean.booleanValue (this)
  { precise; assigns \nothing; ensures \result == *this.value; }
java.lang.Number.*Value (this) { assigns \nothing; }
java.lang.Integer.compareTo, java.lang.Long.compareTo, java.lang.Short.compareTo, java.lang.Byte.compareTo,
java.lang.Character.compareTo, java.lang.Boolean.compareTo, java.lang.Double.compareTo, java.lang.Float.compareTo (this, other) {
  requires other != null; assigns \nothing;
  signals java.lang.NullPointerException;
}
java.lang.Double.parseDouble, java.lang.Float.parseFloat (text) {
  requires text != null; assigns \nothing;
  signals java.lang.NullPointerException;
}
java.lang.Integer.parseInt, java.lang.Long.parseLong (text, from, to, radix)
  { underapprox requires; requires text != null; assigns \nothing; }
// Text from outside may spell any number.
java.lang.Integer.parseInt, java.lang.Long.parseLong, java.lang.Short.parseShort, java.lang.Byte.parseByte (text, ...)
  { precise; assigns \nothing; effect parse(text); }
java.lang.Integer.compare, java.lang.Long.compare (a, b)
  { precise; assigns \nothing; ensures \result == (a < b ? -1 : a > b); }
java.lang.Integer.signum, java.lang.Long.signum (x)
  { precise; assigns \nothing; ensures \result == (x < 0 ? -1 : x > 0); }
java.lang.Integer.numberOfLeadingZeros, java.lang.Integer.numberOfTrailingZeros, java.lang.Integer.bitCount (x)
  { assigns \nothing; ensures \result >= 0 && \result <= 32; }
java.lang.Long.numberOfLeadingZeros, java.lang.Long.numberOfTrailingZeros, java.lang.Long.bitCount (x)
  { assigns \nothing; ensures \result >= 0 && \result <= 64; }
java.lang.Byte.toUnsignedInt (x) { precise; assigns \nothing; ensures \result == (x & 0xff); }
java.lang.Character.digit (c, radix) { assigns \nothing; ensures \result >= -1 && \result < 36; }
java.lang.Character.toChars (c, to, at) {
  requires to != null; requires at >= 0 && at + (c > 0xffff) < \length(to); assigns *to;
  signals java.lang.IndexOutOfBoundsException;
}
java.lang.Character.toChars, java.lang.Character.toString (int c) {
  requires c >= 0 && c <= 0x10ffff; assigns \nothing; ensures \result != null; ensures \length(\result) == (c > 0xffff ? 2 : 1);
  signals java.lang.IllegalArgumentException;
}
java.lang.Character.codePointAt (char[] chars, index) {
  requires chars != null; requires index >= 0 && index < \length(chars); assigns \nothing; ensures \result >= 0;
  signals java.lang.IndexOutOfBoundsException;
}
java.lang.Integer.toString, java.lang.Long.toString, java.lang.Short.toString, java.lang.Byte.toString,
java.lang.Double.toString, java.lang.Float.toString, java.lang.Character.toString, java.lang.Boolean.toString,
java.lang.Integer.to*String, java.lang.Long.to*String (...) { assigns \nothing; ensures \result != null; }

// ---- Arithmetic ----

java.lang.Math.min, java.lang.Integer.min (int a, int b)
  { precise; assigns \nothing; ensures \result == \min(a, b); }
java.lang.Math.max, java.lang.Integer.max (int a, int b)
  { precise; assigns \nothing; ensures \result == \max(a, b); }
java.lang.Math.abs (int x) { precise; assigns \nothing; ensures \result == (x == INT_MIN ? x : \abs(x)); }
java.lang.Math.min, java.lang.Long.min (long a, long b)
  { precise; assigns \nothing; ensures \result == \min(a, b); }
java.lang.Math.max, java.lang.Long.max (long a, long b)
  { precise; assigns \nothing; ensures \result == \max(a, b); }
java.lang.Math.abs (long x) { precise; assigns \nothing; ensures \result == (x == LLONG_MIN ? x : \abs(x)); }
java.lang.Math.floorMod, java.lang.StrictMath.floorMod (a, b) {
  requires b != 0; assigns \nothing;
  ensures b > 0 ==> \result >= 0 && \result < b; ensures b < 0 ==> \result <= 0 && \result > b;
  signals java.lang.ArithmeticException;
}
java.lang.Math.floorDiv, java.lang.Math.ceilDiv, java.lang.Math.ceilMod, java.lang.StrictMath.floorDiv,
java.lang.Integer.divideUnsigned, java.lang.Integer.remainderUnsigned,
java.lang.Long.divideUnsigned, java.lang.Long.remainderUnsigned (a, b) {
  requires b != 0; assigns \nothing;
  signals java.lang.ArithmeticException;
}
java.lang.Math.addExact (int a, int b) {
  precise; requires a + b >= INT_MIN && a + b <= INT_MAX; assigns \nothing; ensures \result == a + b;
  signals java.lang.ArithmeticException;
}
java.lang.Math.subtractExact (int a, int b) {
  precise; requires a - b >= INT_MIN && a - b <= INT_MAX; assigns \nothing; ensures \result == a - b;
  signals java.lang.ArithmeticException;
}
java.lang.Math.multiplyExact (int a, int b) {
  precise; requires a * b >= INT_MIN && a * b <= INT_MAX; assigns \nothing; ensures \result == a * b;
  signals java.lang.ArithmeticException;
}
java.lang.Math.negateExact, java.lang.Math.absExact, java.lang.Math.decrementExact (int x) {
  requires x > INT_MIN; assigns \nothing;
  signals java.lang.ArithmeticException;
}
java.lang.Math.incrementExact (int x) {
  precise; requires x < INT_MAX; assigns \nothing; ensures \result == x + 1;
  signals java.lang.ArithmeticException;
}
java.lang.Math.clamp (long x, int least, int most) {
  precise; requires least <= most; assigns \nothing; ensures \result == \max(least, \min(x, most));
  signals java.lang.IllegalArgumentException;
}
java.lang.Math.toIntExact (x) {
  precise; requires x >= INT_MIN && x <= INT_MAX; assigns \nothing; ensures \result == x;
  signals java.lang.ArithmeticException;
}
// The rest of these classes compute from their arguments alone.
fallback java.lang.Math.*, java.lang.StrictMath.*, java.lang.Double.*, java.lang.Float.*, java.lang.Character.*,
java.lang.Boolean.*, java.lang.Integer.*, java.lang.Long.*, java.lang.Short.*, java.lang.Byte.* (...)
  { assigns \nothing; }

// ---- The system ----

java.lang.System.arraycopy (from, start, to, at, n) {
  requires from != null; requires to != null; requires n >= 0;
  requires start >= 0 && start + n <= \length(from); requires at >= 0 && at + n <= \length(to);
  assigns *to; effect escape(from);
  signals java.lang.ArrayIndexOutOfBoundsException, java.lang.IndexOutOfBoundsException;
}
// The runtime sets the properties in these namespaces itself.
java.lang.System.getProperty (name) {
  precise; requires name != null; assigns \nothing;
  behavior set: ensures \result != null;
  behavior unset: ensures \result == null;
    assumes !(name instanceof java || name instanceof os || name instanceof user || name instanceof file
      || name instanceof path || name instanceof line);
  signals java.lang.NullPointerException;
}
java.lang.System.getenv (name) {
  precise; requires name != null; assigns \nothing;
  behavior set: ensures \result != null;
  behavior unset: ensures \result == null;
  signals java.lang.NullPointerException;
}
java.lang.System.getProperty (name, otherwise) {
  requires name != null; assigns \nothing; ensures otherwise != null ==> \result != null;
  signals java.lang.NullPointerException;
}
java.lang.System.lineSeparator, java.lang.System.getProperties, java.lang.System.getenv ()
  { assigns \nothing; ensures \result != null; }
java.lang.System.currentTimeMillis, java.lang.System.nanoTime, java.lang.System.identityHashCode, java.lang.System.gc
(...) { assigns \nothing; }
java.lang.System.exit (status) { precise; assigns \nothing; effect exit; }
java.lang.Runtime.exit, java.lang.Runtime.halt (this, status) { precise; assigns \nothing; effect exit; }
java.lang.Runtime.getRuntime () { assigns \nothing; ensures \result != null; }
java.io.PrintStream.print, java.io.PrintStream.println, java.io.PrintWriter.print, java.io.PrintWriter.println
(this, char[] chars) {
  requires chars != null; assigns \nothing;
  signals java.lang.NullPointerException;
}
java.io.PrintStream.print, java.io.PrintStream.println, java.io.PrintStream.flush, java.io.PrintWriter.print,
java.io.PrintWriter.println, java.io.PrintWriter.flush (this, ...) { assigns \nothing; }
java.io.PrintStream.printf, java.io.PrintStream.format, java.io.PrintWriter.printf, java.io.PrintWriter.format
(this, format, ...) {
  requires format != null; assigns \nothing; ensures \result == this;
  signals java.lang.NullPointerException;
}

// ---- Input ----

java.io.BufferedReader.readLine, java.io.RandomAccessFile.readLine, java.io.Console.readLine (this) {
  precise; assigns \nothing;
  behavior line: ensures \result != null;
  behavior end: ensures \result == null;
}
java.io.InputStream.read (this) { ensures \result >= -1 && \result <= 255; }
java.io.Reader.read (this) { ensures \result >= -1 && \result <= 65535; }
java.io.Reader.read (this, java.nio.CharBuffer to) { ensures \result >= -1; }
java.io.InputStream.read, java.io.Reader.read (this, to) {
  requires to != null; ensures \result >= -1 && \result <= \length(to);
  signals java.lang.NullPointerException;
}
java.io.InputStream.read, java.io.Reader.read (this, to, at, n) {
  requires to != null; requires at >= 0 && n >= 0 && at + n <= \length(to); ensures \result >= -1 && \result <= n;
  signals java.lang.IndexOutOfBoundsException;
}

// ---- How benchmarks state assumptions and arbitrary values ----

org.sosy_lab.sv_benchmarks.Verifier.assume, org.cprover.CProver.assume (condition)
  { precise; assigns \nothing; ensures condition; }
org.sosy_lab.sv_benchmarks.Verifier.nondetString, org.cprover.CProver.nondetWithoutNull ()
  { precise; assigns \nothing; ensures \result != null; }
org.sosy_lab.sv_benchmarks.Verifier.nondet*, org.cprover.CProver.nondet* () { precise; assigns \nothing; }
