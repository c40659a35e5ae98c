vigil-spec 1
// The JDK. A spec for a method also holds for the methods that override it, and one for "new" holds
// for the constructors of every subclass.

java.lang.System.exit, java.lang.Runtime.exit, java.lang.Runtime.halt (...) { ensures \false; }

// ---- Locks ----

java.util.concurrent.locks.Lock.lock, java.util.concurrent.locks.Lock.lockInterruptibly (this) {
  assigns \nothing;
  effect take_read_half(this) if this instanceof readLock, take_write_half(this) if this instanceof writeLock,
    lock_nested(this), yield;
}
java.util.concurrent.locks.Lock.tryLock (this, ...) {
  assigns \nothing;
  behavior taken: ensures \result == true; effect lock_nested(this), yield;
  behavior busy: ensures \result == false;
}
java.util.concurrent.locks.Lock.unlock (this) { assigns \nothing; effect drop_half(this), unlock(this); }
java.util.concurrent.locks.ReentrantLock.new (this, ...) { assigns \nothing; effect init_lock(this); }
java.util.concurrent.locks.ReentrantLock.isHeldByCurrentThread,
java.util.concurrent.locks.ReentrantReadWriteLock.WriteLock.isHeldByCurrentThread (this) {
  assigns \nothing;
  behavior held: ensures \result == true; effect is_held(this);
  behavior free: ensures \result == false; effect is_free(this);
}
java.util.concurrent.locks.ReentrantLock.isLocked (this) {
  assigns \nothing;
  behavior locked: ensures \result == true;
  behavior free: ensures \result == false; effect is_free(this);
}
java.util.concurrent.locks.ReentrantReadWriteLock.isWriteLockedByCurrentThread (this) {
  assigns \nothing;
  behavior held: ensures \result == true; effect is_held(this.writeLock);
  behavior free: ensures \result == false; effect is_free(this.writeLock);
}
// A loop on the hold count releases as many times as is needed.
java.util.concurrent.locks.ReentrantLock.getHoldCount,
java.util.concurrent.locks.ReentrantReadWriteLock.getReadHoldCount,
java.util.concurrent.locks.ReentrantReadWriteLock.getWriteHoldCount (this)
  { assigns \nothing; effect forget(this); }
java.util.concurrent.locks.ReadWriteLock.readLock (this) { assigns \nothing; ensures \result == this.readLock; }
java.util.concurrent.locks.ReadWriteLock.writeLock (this) { assigns \nothing; ensures \result == this.writeLock; }

// A stamp of zero is no lock. Here a write stamp is 2, a read stamp 1 and an optimistic one -1.
java.util.concurrent.locks.StampedLock.writeLock, java.util.concurrent.locks.StampedLock.writeLockInterruptibly (this)
  { assigns \nothing; ensures \result == 2; effect lock(this), yield; }
java.util.concurrent.locks.StampedLock.readLock, java.util.concurrent.locks.StampedLock.readLockInterruptibly (this)
  { assigns \nothing; ensures \result == 1; effect lock_nested(this), yield; }
java.util.concurrent.locks.StampedLock.tryWriteLock (this, ...) {
  assigns \nothing;
  behavior taken: ensures \result == 2; effect is_free(this), lock(this), yield;
  behavior busy: ensures \result == 0;
}
java.util.concurrent.locks.StampedLock.tryReadLock (this, ...) {
  assigns \nothing;
  behavior taken: ensures \result == 1; effect lock_nested(this), yield;
  behavior busy: ensures \result == 0;
}
java.util.concurrent.locks.StampedLock.unlock, java.util.concurrent.locks.StampedLock.unlockRead,
java.util.concurrent.locks.StampedLock.unlockWrite (this, stamp)
  { assigns \nothing; effect unlock(this); }
java.util.concurrent.locks.StampedLock.tryOptimisticRead (this) { assigns \nothing; ensures \result == 0 || \result == -1; }
java.util.concurrent.locks.StampedLock.validate (this, stamp)
  { assigns \nothing; ensures \result || stamp <= 0; }
java.util.concurrent.locks.StampedLock.isReadLockStamp (stamp) { assigns \nothing; ensures \result == (stamp == 1); }
java.util.concurrent.locks.StampedLock.isWriteLockStamp (stamp) { assigns \nothing; ensures \result == (stamp == 2); }
java.util.concurrent.locks.StampedLock.isLockStamp (stamp) { assigns \nothing; ensures \result == (stamp > 0); }
// What a conversion does depends on the kind of its stamp.
java.util.concurrent.locks.StampedLock.tryConvertTo*, java.util.concurrent.locks.StampedLock.tryUnlock* (this, ...)
  { assigns \nothing; effect forget(this); }

java.util.concurrent.Semaphore.acquire, java.util.concurrent.Semaphore.acquireUninterruptibly (this, ...)
  { assigns \nothing; effect acquire(this), yield; }
java.util.concurrent.Semaphore.tryAcquire (this, ...) {
  assigns \nothing;
  behavior taken: ensures \result == true; effect acquire(this), yield;
  behavior busy: ensures \result == false;
}
java.util.concurrent.Semaphore.release (this, ...) { assigns \nothing; effect release(this); }

java.lang.Object.monitorEnter (this) { assigns \nothing; effect yield; }
java.lang.Object.monitorExit, java.lang.Object.new (this) { assigns \nothing; }

// ---- Opening ----

java.io.ByteArrayInputStream.new, java.io.ByteArrayOutputStream.new, java.io.StringReader.new,
java.io.StringWriter.new, java.io.CharArrayReader.new, java.io.CharArrayWriter.new (this, ...)
  { assigns \nothing; effect needs_no_close(this); }
// A descriptor belongs to whoever made it.
java.io.FileInputStream.new, java.io.FileOutputStream.new, java.io.FileReader.new,
java.io.FileWriter.new (this, java.io.FileDescriptor descriptor)
  { assigns \nothing; }
// A socket has no descriptor until it connects, and a failure to connect closes it.
java.net.Socket.new (this) { assigns \nothing; }
java.net.Socket.new (this, proxy) { assigns \nothing; }
javax.net.SocketFactory.createSocket (this) { assigns \nothing; signals \nothing; ensures \fresh(\result); ensures \result != null; }
java.net.Socket.connect (this, ...) { assigns \nothing; effect open(this) if \fresh(this); }
javax.net.ssl.SSLSocketFactory.createSocket (this, java.net.Socket inner, ...)
  { assigns \nothing; ensures \fresh(\result); ensures \result != null; effect wrap(\result, inner); }
java.io.FileInputStream.new, java.io.FileOutputStream.new, java.io.FileReader.new,
java.io.FileWriter.new, java.io.RandomAccessFile.new, java.net.Socket.new, java.net.ServerSocket.new,
java.net.DatagramSocket.new, java.net.URLClassLoader.new, java.util.zip.ZipFile.new, java.util.zip.Deflater.new,
java.util.zip.Inflater.new (this, ...)
  { assigns \nothing; effect open(this); }
java.io.PrintWriter.new, java.io.PrintStream.new, java.util.Formatter.new (this, java.lang.String name, ...)
  { assigns \nothing; effect open(this); }
java.io.PrintWriter.new, java.io.PrintStream.new, java.util.Formatter.new, java.util.Scanner.new (this, java.io.File file, ...)
  { assigns \nothing; effect open(this); }
java.util.Scanner.new (this, java.nio.file.Path file, ...) { assigns \nothing; effect open(this); }

fallback java.nio.file.Files.newInputStream, java.nio.file.Files.newOutputStream, java.nio.file.Files.newBufferedReader,
java.nio.file.Files.newBufferedWriter, java.nio.file.Files.newByteChannel, java.nio.file.Files.newDirectoryStream,
java.nio.file.Files.lines, java.nio.file.Files.list, java.nio.file.Files.walk, java.nio.file.Files.find,
java.nio.file.FileSystems.newFileSystem, java.nio.file.FileSystem.newWatchService,
java.nio.channels.FileChannel.open, java.nio.channels.AsynchronousFileChannel.open,
java.nio.channels.SocketChannel.open, java.nio.channels.ServerSocketChannel.open,
java.nio.channels.DatagramChannel.open, java.nio.channels.AsynchronousSocketChannel.open,
java.nio.channels.AsynchronousServerSocketChannel.open, java.nio.channels.Selector.open,
java.net.URL.openStream, javax.net.SocketFactory.createSocket, javax.net.ServerSocketFactory.createServerSocket,
java.sql.DriverManager.getConnection, javax.sql.DataSource.getConnection (...)
  { assigns \nothing; ensures \fresh(\result); ensures \result != null; effect open(\result); }
java.sql.Connection.createStatement, java.sql.Connection.prepareStatement, java.sql.Connection.prepareCall (this, ...) {
  assigns \nothing; ensures \fresh(\result); ensures \result != null;
  effect use(this), open(\result), belongs_to(\result, this);
}
java.net.ServerSocket.accept (this) {
  assigns \nothing; ensures \fresh(\result); ensures \result != null;
  effect use(this), open(\result);
}
java.nio.channels.ServerSocketChannel.accept, java.lang.Class.getResourceAsStream,
java.lang.ClassLoader.getResourceAsStream, java.lang.ClassLoader.getSystemResourceAsStream (...)
  { assigns \nothing; ensures \fresh(\result); effect open(\result); }
// Closing a statement closes its results, so those can only be misused, not leaked.
// Results that are handed on need their statement to stay open.
java.sql.Statement.executeQuery (this, ...)
  { assigns \nothing; ensures \fresh(\result); effect use(this), hold(\result, this); }
fallback java.sql.ResultSet.close (this) { assigns \nothing; effect dispose(this); }
// A connection that was made ends with "disconnect", or when its stream is closed.
java.net.URL.openConnection (this, ...) { assigns \nothing; ensures \fresh(\result); ensures \result != null; }
java.net.HttpURLConnection.connect, java.net.HttpURLConnection.getResponseCode (this)
  { assigns \nothing; effect open(this) if \fresh(this); }
java.net.URLConnection.getInputStream (this) {
  assigns \nothing; ensures \fresh(\result); ensures \result != null;
  effect needs_no_close(this), open(\result), wrap(this, \result) if \fresh(this);
}
java.net.HttpURLConnection.getErrorStream (this) { assigns \nothing; effect escape(this); }
java.nio.file.SecureDirectoryStream.newDirectoryStream, java.nio.file.SecureDirectoryStream.newByteChannel (this, ...)
  { assigns \nothing; ensures \fresh(\result); ensures \result != null; effect open(\result); }
// By convention, what a method called "open..." returns is its caller's to close.
fallback *.open* (...) {
  effect escape(...);
  behavior resource: assumes \result instanceof java.lang.AutoCloseable;
    ensures \fresh(\result); effect open(\result);
  behavior other: assumes !(\result instanceof java.lang.AutoCloseable);
}

// ---- Wrapping: closing the one closes the other ----

// The names of encodings are nearly always constants that every JVM knows.
java.io.InputStreamReader.new, java.io.OutputStreamWriter.new (this, inner, java.lang.String encoding)
  { assigns \nothing; signals \nothing; effect wrap(this, inner); }
java.io.PrintStream.new (this, inner, flushes, java.lang.String encoding)
  { assigns \nothing; signals \nothing; effect wrap(this, inner); }
java.lang.String.getBytes, java.lang.String.new, java.net.URLEncoder.encode, java.net.URLDecoder.decode (...)
  { assigns \nothing; signals \nothing; }
// The two ends of a pipe are closed apart.
java.io.PipedInputStream.new, java.io.PipedOutputStream.new, java.io.PipedReader.new, java.io.PipedWriter.new (this, ...)
  { assigns \nothing; }
fallback java.lang.AutoCloseable.new (this, java.lang.AutoCloseable inner, ...)
  { assigns \nothing; effect wrap(this, inner), escape(...); }
java.util.Scanner.new (this, java.lang.Readable inner) { assigns \nothing; effect wrap(this, inner); }
java.util.Formatter.new (this, java.lang.Appendable inner, ...) { assigns \nothing; effect wrap(this, inner); }
java.nio.channels.Channels.newChannel, java.nio.channels.Channels.newInputStream,
java.nio.channels.Channels.newOutputStream, java.nio.channels.Channels.newReader,
java.nio.channels.Channels.newWriter, java.io.FileInputStream.getChannel, java.io.FileOutputStream.getChannel,
java.io.RandomAccessFile.getChannel,
java.nio.channels.SocketChannel.socket, java.nio.channels.ServerSocketChannel.socket (inner, ...)
  { assigns \nothing; ensures \fresh(\result); ensures \result != null; effect use(inner), wrap(\result, inner); }
// Clean-up asks for both streams to close them, so only their use counts as one of the socket.
java.net.Socket.getInputStream, java.net.Socket.getOutputStream (inner) {
  assigns \nothing; signals \nothing; ensures \fresh(\result); ensures \result != null;
  effect wrap(\result, inner);
}
// With no manifest, it writes nothing yet.
java.util.jar.JarOutputStream.new (this, inner) { assigns \nothing; signals \nothing; effect wrap(this, inner); }
java.util.Collection.add, java.util.Deque.addFirst, java.util.Deque.addLast, java.util.Deque.push (this, element)
  { assigns *this; effect hold(this, element) if element instanceof java.lang.AutoCloseable,
      escape(element) if !(element instanceof java.lang.AutoCloseable); }
java.util.Objects.requireNonNull (object, ...) { assigns \nothing; ensures \result == object; }
java.util.stream.Stream.filter, java.util.stream.Stream.map, java.util.stream.Stream.flatMap,
java.util.stream.Stream.sorted, java.util.stream.Stream.distinct, java.util.stream.Stream.limit,
java.util.stream.Stream.skip, java.util.stream.Stream.peek, java.util.stream.Stream.takeWhile,
java.util.stream.Stream.dropWhile, java.util.stream.Stream.mapToInt, java.util.stream.Stream.mapToLong,
java.util.stream.BaseStream.onClose, java.util.stream.BaseStream.parallel,
java.util.stream.BaseStream.sequential, java.lang.Appendable.append, java.io.PrintWriter.printf,
java.io.PrintWriter.format, java.io.PrintStream.printf, java.io.PrintStream.format,
java.util.Scanner.useDelimiter, java.nio.channels.NetworkChannel.bind (this, ...)
  { assigns *this; ensures \result == this; effect escape(...); }
java.nio.channels.SeekableByteChannel.position, java.nio.channels.SeekableByteChannel.truncate (this, offset)
  { assigns *this; signals \nothing; ensures \result == this; effect use(this); }
java.util.Scanner.useLocale, java.util.Scanner.useRadix, java.util.Scanner.skip, java.util.Scanner.reset,
java.util.Formatter.format, java.nio.channels.DatagramChannel.connect, java.nio.channels.DatagramChannel.disconnect,
java.nio.channels.SocketChannel.shutdownInput, java.nio.channels.SocketChannel.shutdownOutput,
java.nio.channels.Selector.wakeup (this, ...)
  { assigns *this; ensures \result == this; }
java.nio.channels.SelectableChannel.configureBlocking, java.nio.channels.NetworkChannel.setOption (this, ...)
  { assigns *this; signals \nothing; ensures \result == this; }
java.nio.channels.SocketChannel.connect, javax.net.ssl.SSLSocket.startHandshake (this, ...) { effect closed_by_failure; }
java.nio.channels.SelectionKey.attachment, java.nio.channels.SelectionKey.channel,
java.nio.channels.SelectionKey.selector, java.nio.channels.SelectionKey.isValid (this)
  { assigns \nothing; signals \nothing; }
// A selector keeps its channels, and a class its loader.
java.net.URLClassLoader.loadClass,
java.nio.channels.SelectableChannel.register (this, ...) { effect escape(this), escape(...); }

// ---- Closing. An object that is closed has dealt with all that it holds. ----

fallback java.lang.AutoCloseable.close, java.util.zip.Deflater.end, java.util.zip.Inflater.end (this)
  { assigns \nothing; effect complete(this) if this instanceof java.io.OutputStream || this instanceof java.io.Writer,
      dispose(this), share_contents(this); }
// The JDK's XML parsers close their input.
javax.xml.parsers.DocumentBuilder.parse, javax.xml.parsers.SAXParser.parse, java.util.Properties.loadFromXML (this, ...)
  { effect escape(...); }
fallback java.lang.AutoCloseable.isClosed (this) {
  assigns \nothing; signals \nothing;
  behavior closed: ensures \result == true; effect needs_no_close(this);
  behavior open: ensures \result == false;
}
fallback java.lang.AutoCloseable.isOpen (this) {
  assigns \nothing;
  behavior closed: ensures \result == false; effect needs_no_close(this);
  behavior open: ensures \result == true;
}
java.net.HttpURLConnection.disconnect (this) { assigns \nothing; effect needs_no_close(this); }

// ---- Using ----

// These declare exceptions for a misuse, which an object that was just opened does not meet.
fallback java.net.Socket.set*, java.net.Socket.getSo*, java.net.ServerSocket.set*, java.net.DatagramSocket.set*,
java.nio.channels.NetworkChannel.getLocalAddress, java.nio.channels.SocketChannel.getRemoteAddress,
java.sql.PreparedStatement.set*, java.sql.Statement.set* (this, ...)
  { signals \nothing; effect escape(...); }
fallback java.net.ServerSocket.close (this) { assigns \nothing; signals \nothing; effect dispose(this); }

// A subclass's own "writeSomething" may well be meant for after the close, so the names are spelt out.
java.io.InputStream.read, java.io.InputStream.readAllBytes, java.io.InputStream.readNBytes, java.io.InputStream.skip,
java.io.InputStream.skipNBytes, java.io.InputStream.available, java.io.InputStream.transferTo,
java.io.Reader.read, java.io.Reader.readAllLines, java.io.Reader.readAllAsString, java.io.Reader.skip,
java.io.Reader.transferTo, java.io.OutputStream.write, java.io.Writer.write, java.io.BufferedReader.readLine,
java.io.DataInput.readBoolean, java.io.DataInput.readByte, java.io.DataInput.readChar, java.io.DataInput.readDouble,
java.io.DataInput.readFloat, java.io.DataInput.readFully, java.io.DataInput.readInt, java.io.DataInput.readLine,
java.io.DataInput.readLong, java.io.DataInput.readShort, java.io.DataInput.readUnsigned*, java.io.DataInput.readUTF,
java.io.DataInput.skipBytes, java.io.DataOutput.write, java.io.DataOutput.writeBoolean, java.io.DataOutput.writeByte*,
java.io.DataOutput.writeChar*, java.io.DataOutput.writeDouble, java.io.DataOutput.writeFloat, java.io.DataOutput.writeInt,
java.io.DataOutput.writeLong, java.io.DataOutput.writeShort, java.io.DataOutput.writeUTF,
java.io.ObjectInput.readObject, java.io.ObjectOutput.writeObject, java.io.RandomAccessFile.read,
java.io.RandomAccessFile.seek, java.nio.channels.ReadableByteChannel.read,
java.nio.channels.WritableByteChannel.write, java.nio.channels.SeekableByteChannel.size,
java.util.Scanner.next*, java.util.Scanner.hasNext*, java.util.zip.ZipFile.getEntry,
java.util.zip.ZipFile.entries, java.util.zip.ZipFile.getInputStream, java.util.zip.Deflater.deflate,
java.util.zip.Inflater.inflate, java.sql.Statement.execute*, java.sql.ResultSet.next,
java.sql.Connection.commit, java.sql.Connection.rollback (this, ...)
  { effect use(this); }
// These work through a stream that stays their caller's to close, unless they return another.
java.security.cert.CertificateFactory.generateCertificate, java.util.jar.Manifest.new,
java.util.Properties.list (...) { }
fallback *.read*, *.write*, *.copy*, *.load*, *.store*, *.parse*, *.print*, *.transfer*, *.toString,
*.toByteArray, *.marshal, *.unmarshal (...)
  { effect escape(...) if \result instanceof java.lang.AutoCloseable; }
// Helpers for clean-up, whose bodies are often in a library.
fallback *.closeQuietly, *.closeSilently, *.closeWhileHandlingException, *.safeClose (...)
  { signals \nothing; effect escape(...); }
// No other method of a resource takes it away, unless as its result; but it may keep its arguments.
fallback java.lang.AutoCloseable.*, java.util.zip.Deflater.*, java.util.zip.Inflater.*,
java.net.URLConnection.* (this, ...)
  { effect escape(...), escape(this) if \result instanceof java.lang.AutoCloseable; }
